/** A chart as a file that stands alone: on white, with its title, legends and all its notes. */

import type { Picture } from "../remote";
import { paperInks } from "./inks";
import { paragraph, sheet, svgElement } from "./lettering";
import { drawPanel } from "./panels";

const WIDTH = 840;
const MARGIN = 24;
const GAP = 6;
const PIXELS = 2;

function asSvg({ title, panels, notes, caveats }: Picture): Blob {
  const inks = paperInks();
  const parts = [
    paragraph(title, WIDTH, inks.text, 18, 600),
    ...panels.flatMap((panel) => drawPanel(panel, { width: WIDTH, inks, tips: false })),
    ...[...caveats, ...notes].map((note) => paragraph(note, WIDTH, inks.soft)),
  ];
  let y = MARGIN;
  const placed = parts.map((part) => {
    const group = svgElement("g", { transform: `translate(${MARGIN},${y})` }, part);
    y += Number(part.getAttribute("height")) + GAP;
    return group;
  });
  const ground = svgElement("rect", { width: "100%", height: "100%", fill: inks.ground });
  const whole = sheet(WIDTH + 2 * MARGIN, y + MARGIN - GAP, svgElement("title", {}, title), ground, ...placed);
  return new Blob([new XMLSerializer().serializeToString(whole)], { type: "image/svg+xml" });
}

async function asPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(image.width * PIXELS, image.height * PIXELS);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function pictureFile(picture: Picture, format: "png" | "svg"): Promise<Blob> {
  return format === "svg" ? asSvg(picture) : asPng(asSvg(picture));
}
