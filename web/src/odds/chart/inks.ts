/** The colours of a chart. Those of the series are told apart with any colour blindness, and each has a shape too. */

export interface Inks {
  ground: string;
  text: string;
  soft: string;
  line: string;
  series: string[];
}

const SERIES = 8;

/** They follow the theme, with no need to draw again. */
export const PAGE_INKS: Inks = {
  ground: "var(--surface)",
  text: "var(--ink)",
  soft: "var(--soft)",
  line: "var(--line)",
  series: Array.from({ length: SERIES }, (_, place) => `var(--odds-series-${place + 1})`),
};

/** Those of the light theme, written out, for a file that stands alone. */
export function paperInks(): Inks {
  const probe = document.createElement("span");
  probe.style.colorScheme = "light";
  document.body.append(probe);
  const resolved = (ink: string) => {
    probe.style.color = ink;
    return getComputedStyle(probe).color;
  };
  const { ground, text, soft, line, series } = PAGE_INKS;
  const plain = { ground: resolved(ground), text: resolved(text), soft: resolved(soft), line: resolved(line) };
  const inks = { ...plain, series: series.map(resolved) };
  probe.remove();
  return inks;
}
