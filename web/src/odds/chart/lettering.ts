/** Text as SVG, so that the page and a saved chart have the same titles and legends. */

export const FONT = 'system-ui, -apple-system, "Segoe UI", "Liberation Sans", sans-serif';
export const SIZE = 12;

const ruler = document.createElement("canvas").getContext("2d");

export function widthOf(text: string, size = SIZE, weight = 400): number {
  if (!ruler) return text.length * size * 0.6;
  ruler.font = `${weight} ${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

export const widest = (texts: string[]) => texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);

export function clipped(text: string, room: number): string {
  if (widthOf(text) <= room) return text;
  const letters = [...text];
  while (letters.length > 1 && widthOf(`${letters.join("")}…`) > room) letters.pop();
  return `${letters.join("")}…`;
}

export function svgElement(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export const sheet = (width: number, height: number, ...children: Node[]) =>
  svgElement(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FONT, "font-size": SIZE },
    ...children,
  );

/** Broken between words. */
export function paragraph(text: string, width: number, fill: string, size = SIZE, weight = 400): Element {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && widthOf(longer, size, weight) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  const leading = Math.round(size * 1.45);
  const style = { fill, "font-size": size, "font-weight": weight };
  const drawn = lines.map((line, place) => svgElement("text", { y: size + place * leading, ...style }, line));
  return sheet(width, lines.length * leading + 4, ...drawn);
}

/** Each key is drawn within 26 by 16. */
export function legend(entries: { name: string; key: Element }[], width: number, fill: string): Element {
  const [keyWidth, gap, leading] = [30, 16, 20];
  let [x, y] = [0, 0];
  const drawn = entries.map(({ name, key }) => {
    const text = clipped(name, width - keyWidth);
    const room = keyWidth + widthOf(text);
    if (x && x + room > width) [x, y] = [0, y + leading];
    const label = svgElement("text", { x: keyWidth, y: SIZE, fill }, text);
    const entry = svgElement("g", { transform: `translate(${x},${y})` }, key, label);
    x += room + gap;
    return entry;
  });
  return sheet(width, y + leading + 4, ...drawn);
}
