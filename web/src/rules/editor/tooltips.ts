import type { Tooltip } from "@codemirror/view";
import { type ComponentChild, render } from "preact";

export function tooltip(place: Omit<Tooltip, "create">, content: ComponentChild): Tooltip {
  return {
    ...place,
    create() {
      const dom = document.createElement("div");
      dom.className = "rules-tip";
      render(content, dom);
      return { dom, destroy: () => render(null, dom) };
    },
  };
}
