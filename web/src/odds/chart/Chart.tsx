import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Picture } from "../remote";
import { PAGE_INKS } from "./inks";
import { loadPanels } from "./loading";

const drawing = signal<typeof import("./panels") | null>(null);

export function Chart({ picture }: { picture: Picture }) {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const library = drawing.value;
  useLayoutEffect(() => {
    if (!library) loadPanels().then((loaded) => (drawing.value = loaded));
    const observer = new ResizeObserver(
      ([{ contentRect }]) => contentRect.width && setWidth(Math.floor(contentRect.width)),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (!library || !width) return;
    const parts = picture.panels.flatMap((panel) => library.drawPanel(panel, { width, inks: PAGE_INKS, tips: true }));
    element.current?.replaceChildren(...parts);
  }, [picture, width, library]);
  return (
    <div>
      <div role="img" aria-label={`Chart: ${picture.title}. The table below has its numbers.`}>
        <div ref={element} class="odds-chart" aria-hidden="true" data-waiting={!library || !width} />
      </div>
      {picture.notes.length > 0 && <p class="soft">{picture.notes.join(" ")}</p>}
    </div>
  );
}
