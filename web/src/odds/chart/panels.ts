/** Draws each kind of panel that views/plot/layout.py chooses, with Observable Plot. */

import * as Plot from "@observablehq/plot";
import type { Panel } from "../remote";
import type { Inks } from "./inks";
import { clipped, FONT, legend, paragraph, SIZE, svgElement, widest } from "./lettering";

export interface Canvas {
  width: number;
  inks: Inks;
  tips: boolean;
}

interface Point {
  series: number;
  tick: number;
  x: number;
  /** NaN for a blank, at which a line breaks. */
  value: number;
  text: string;
  low: number;
  high: number;
}

/** `keys` stand for the series in the legend. A `scale` takes their place. */
type Drawing = Plot.PlotOptions & { keys?: Element[]; scale?: { name: string; key: Element }[] };

const SYMBOLS = ["circle", "square", "triangle", "diamond", "star", "cross", "wye", "hexagon"] as const;
const DASHES = ["none", "7 3", "2 3", "10 3 2 3"];
const MOST_DOTS = 40;

const placesOf = (items: unknown[]) => items.map((_, place) => place);
const percent = (chance: number) => `${Number((chance * 100).toPrecision(6))}%`;
const isKnown = (point: Point) => !Number.isNaN(point.value);
const heightFor = (width: number) => Math.round(Math.min(320, Math.max(230, width * 0.42)));

function pointsOf({ series, numbers }: Panel): Point[] {
  return series.flatMap(({ values, texts, spread }, place) =>
    values.map((value, tick) => {
      const [low, high] = spread?.[tick] ?? [NaN, NaN];
      return { series: place, tick, x: numbers?.[tick] ?? tick, value: value ?? NaN, text: texts[tick], low, high };
    }),
  );
}

function tipFor(panel: Panel, { inks }: Canvas) {
  const title = ({ series, tick, text }: Point) =>
    [
      panel.series.length > 1 && panel.series[series].name,
      `${panel.across} ${panel.ticks[tick]}`,
      `${panel.measure}: ${text}`,
    ]
      .filter(Boolean)
      .join("\n");
  return { title, fill: inks.ground, stroke: inks.soft, fontSize: SIZE + 1 };
}

/** The axis along the bottom names as many of the panel's own ticks as there is room for. */
function bottomAxis(panel: Panel, room: number, at: (tick: number) => number): Plot.ScaleOptions {
  const texts = panel.ticks.map((text) => clipped(text, Math.max(room / panel.ticks.length - 6, 90)));
  const needed = widest(texts) + 10;
  const places = placesOf(texts);
  const span = at(places.length - 1) - at(0);
  const kept: number[] = [];
  for (const place of places) {
    const last = kept.at(-1);
    if (last === undefined || ((at(place) - at(last)) / span) * room * (1 - 1 / places.length) >= needed)
      kept.push(place);
  }
  const names = new Map(kept.map((place) => [at(place), texts[place]]));
  const ticks = { ticks: [...names.keys()], tickFormat: (x: number) => names.get(x) };
  return {
    ...ticks,
    label: panel.across,
    labelAnchor: "center",
    labelArrow: "none",
    labelOffset: 36,
    tickSize: 0,
    tickPadding: 8,
  };
}

/** For bars and lines. */
function upright(panel: Panel, points: Point[], { width, inks }: Canvas, marks: Plot.Markish[]): Drawing {
  const { numbers, chances } = panel;
  const extreme = points.reduce((most, { value, high }) => Math.max(most, Math.abs(value) || 0, high || 0), 0);
  const marginLeft = chances ? 44 : 18 + widest([`-${Math.round(extreme).toLocaleString("en")}.0`]);
  const x = bottomAxis(panel, width - marginLeft - 16, (tick) => numbers?.[tick] ?? tick);
  const isDense = numbers && numbers.length > MOST_DOTS;
  return {
    height: heightFor(width),
    marginLeft,
    marginRight: 16,
    marginTop: 34,
    marginBottom: 42,
    x: { ...x, type: "linear", ...(isDense && { ticks: width / 90, tickFormat: undefined }) },
    y: {
      label: panel.measure,
      labelArrow: "none",
      ticks: 5,
      tickSize: 0,
      nice: true,
      ...(chances && { tickFormat: percent, zero: true }),
      ...(chances && (extreme > 0.8 || !extreme) && { domain: [0, 1] }),
    },
    marks: [Plot.gridY({ stroke: inks.line, strokeOpacity: 1, ticks: 5 }), ...marks],
  };
}

function bars(panel: Panel, canvas: Canvas): Drawing {
  if (panel.series.length > 1) return lines(panel, canvas);
  const { inks, width, tips } = canvas;
  const points = pointsOf(panel);
  const gap = points.slice(1).reduce((least, { x }, place) => Math.min(least, x - points[place].x), Infinity);
  const room = ((width - 60) * gap) / (points[points.length - 1].x - points[0].x + gap);
  if (!(room >= 1)) return lines(panel, canvas);
  const reach = gap * (room > 8 ? 0.42 : 0.5);
  const top = (point: Point) => point.high || point.value;
  const labelled =
    widest(points.map(({ text }) => text)) * (11 / SIZE) < room ? points.filter(({ value }) => value) : [];
  return upright(panel, points, canvas, [
    Plot.rectY(points, {
      x1: ({ x }) => x - reach,
      x2: ({ x }) => x + reach,
      y1: 0,
      y2: "value",
      fill: inks.series[0],
    }),
    Plot.ruleX(points, { x: "x", y1: "low", y2: "high", stroke: inks.text }),
    Plot.text(labelled, { x: "x", y: top, text: "text", dy: -9, fontSize: 11, fill: inks.text, stroke: inks.ground }),
    Plot.ruleY([0], { stroke: inks.soft }),
    tips ? Plot.tip(points, Plot.pointerX({ x: "x", y: "value", ...tipFor(panel, canvas) })) : null,
  ]);
}

function lines(panel: Panel, canvas: Canvas): Drawing {
  const { inks, tips } = canvas;
  const points = pointsOf(panel);
  const isSparse = panel.ticks.length <= MOST_DOTS;
  const styleOf = (place: number) => ({
    line: { stroke: inks.series[place], strokeWidth: 2, strokeDasharray: DASHES[place % DASHES.length] },
    dot: { fill: inks.series[place], symbol: SYMBOLS[place], r: 3.5 },
  });
  const marks = panel.series.flatMap(({ values }, place) => {
    const own = points.filter(({ series }) => series === place);
    const stride = isSparse ? 1 : Math.ceil(own.length / 10);
    const isLone = (tick: number) => (values[tick - 1] ?? values[tick + 1] ?? null) === null;
    const dotted = own.filter(({ tick }) => (tick + place) % stride === 0 || isLone(tick));
    return [
      Plot.areaY(own, { x: "x", y1: "low", y2: "high", fill: inks.series[place], fillOpacity: 0.15 }),
      Plot.lineY(own, { x: "x", y: "value", ...styleOf(place).line }),
      Plot.dot(isSparse || panel.series.length > 1 ? dotted : [], { x: "x", y: "value", ...styleOf(place).dot }),
    ];
  });
  const tip = tips ? Plot.tip(points, Plot.pointer({ x: "x", y: "value", ...tipFor(panel, canvas) })) : null;
  const drawing = upright(panel, points, canvas, [...marks, tip]);
  const keyFor = (place: number) => {
    const { line, dot } = styleOf(place);
    const marks = [Plot.ruleY([0], line), Plot.dot([0], { frameAnchor: "middle", ...dot })];
    return Plot.plot({ width: 26, height: 16, margin: 0, axis: null, marks });
  };
  const inset = panel.numbers ? 8 : Math.min(45, canvas.width / panel.ticks.length / 2);
  return { ...drawing, x: { ...drawing.x, inset }, keys: placesOf(panel.series).map(keyFor) };
}

/** The axis down the side, which has the names of rows. */
function sideAxis(names: string[], width: number, every = 1) {
  const texts = names.map((name) => clipped(name, width * 0.36));
  const ticks = placesOf(names).filter((place) => place % every === 0);
  const y = { domain: placesOf(names), ticks, tickFormat: (place: number) => texts[place], tickSize: 0, label: null };
  return { marginLeft: widest(texts) + 14, y };
}

/** With several series, each bar has its own name beside it, so that colour is not needed. */
function rows(panel: Panel, { width, inks }: Canvas): Drawing {
  const points = pointsOf(panel).filter(isKnown);
  const count = panel.series.length;
  const { marginLeft, y } = sideAxis(panel.ticks, width);
  const label = ({ series, text }: Point) =>
    count > 1 ? `${text}  ${clipped(panel.series[series].name, width * 0.22)}` : text;
  const end = (point: Point) => point.high || point.value;
  const at = { fy: "tick", y: "series" };
  return {
    height: 12 + panel.ticks.length * (count > 1 ? 17 * count + 12 : 32),
    marginLeft,
    marginRight: widest(points.map(label)) + 12,
    marginTop: 6,
    marginBottom: 6,
    x: { axis: null, zero: true },
    y: { axis: null, domain: placesOf(panel.series), padding: 0.08 },
    fy: { ...y, axis: "left", padding: 0.2, paddingOuter: 0 },
    color: { type: "identity" },
    marks: [
      Plot.barX(points, { ...at, x1: 0, x2: "value", fill: ({ series }) => inks.series[series] }),
      Plot.ruleY(points, { ...at, x1: "low", x2: "high", stroke: inks.text }),
      Plot.text(points, { ...at, x: end, text: label, dx: 6, textAnchor: "start" }),
    ],
    keys: placesOf(panel.series).map((place) => swatch(inks.series[place])),
  };
}

const swatch = (fill: string) => svgElement("rect", { x: 10, y: 1, width: 14, height: 14, rx: 2, fill });

/** From dark to light, so that it reads in any colour vision. */
function shades(domain: [number, number]) {
  const scale = Plot.scale({ color: { type: "linear", scheme: "viridis", domain, range: [0.15, 1] } });
  const isLight = (value: number) => value - domain[0] > 0.36 * (domain[1] - domain[0]);
  return {
    fill: (value: number): string => scale.apply(value),
    ink: (value: number) => (isLight(value) ? "black" : "white"),
  };
}

function grid(panel: Panel, canvas: Canvas): Drawing {
  const { width, tips } = canvas;
  const points = pointsOf(panel).filter(isKnown);
  const rowHeight = Math.max(2, Math.min(28, Math.floor(640 / panel.series.length)));
  const { marginLeft, y } = sideAxis(
    panel.series.map(({ name }) => name),
    width,
    Math.ceil(16 / rowHeight),
  );
  const room = (width - marginLeft) / panel.ticks.length;
  const [least, greatest] = panel.shades;
  const { fill, ink } = shades([least, greatest > least ? greatest : least + 1]);
  const fits = rowHeight >= 16 && widest(points.map(({ text }) => text)) + 2 < room;
  const at = { x: "tick", y: "series" };
  const steps = [0, 0.5, 1].map((part) => least + part * (greatest - least));
  const scale = steps.map((value) => ({
    name: panel.chances ? percent(value) : value.toFixed(2),
    key: swatch(fill(value)),
  }));
  return {
    height: 68 + rowHeight * panel.series.length,
    marginLeft,
    marginRight: 8,
    marginTop: 26,
    marginBottom: 42,
    x: {
      ...bottomAxis(panel, width - marginLeft, (tick) => tick),
      domain: placesOf(panel.ticks),
      padding: 0.03,
      round: false,
    },
    y: { ...y, padding: 0.05, round: false, label: panel.measure, labelAnchor: "top" },
    color: { type: "identity" },
    marks: [
      Plot.cell(points, { ...at, fill: ({ value }) => fill(value) }),
      Plot.text(fits ? points : [], { ...at, text: "text", fill: ({ value }) => ink(value) }),
      tips ? Plot.tip(points, Plot.pointer({ ...at, ...tipFor(panel, canvas) })) : null,
    ],
    scale: fits ? undefined : scale,
  };
}

/** A bar for each swept value, which its outcomes share in the order of the legend. */
function stacks(panel: Panel, canvas: Canvas): Drawing {
  const { width, inks, tips } = canvas;
  const sums = panel.ticks.map(() => 0);
  const points = pointsOf(panel)
    .filter(({ value }) => value > 0)
    .map((point) => {
      const low = sums[point.tick];
      sums[point.tick] += point.value;
      return { ...point, low, high: sums[point.tick] };
    });
  const rowHeight = Math.max(2, Math.min(30, Math.floor(640 / panel.ticks.length)));
  const { marginLeft, y } = sideAxis(panel.ticks, width, Math.ceil(16 / rowHeight));
  const { fill, ink } = shades([0, Math.max(1, panel.series.length - 1)]);
  const label = ({ series, text, value }: Point) => {
    const { name } = panel.series[series];
    return [`${name} ${text}`, name].find(
      (each) => rowHeight >= 16 && widest([each]) + 6 < value * (width - marginLeft - 20),
    );
  };
  const middle = { x: ({ low, high }: Point) => (low + high) / 2, y: "tick" };
  return {
    height: 54 + rowHeight * panel.ticks.length,
    marginLeft: Math.max(marginLeft, 24),
    marginRight: 20,
    marginTop: 26,
    marginBottom: 28,
    x: { domain: [0, 1], tickFormat: percent, ticks: 5, tickSize: 0, label: null },
    y: { ...y, padding: 0.1, round: false, label: panel.across, labelAnchor: "top" },
    color: { type: "identity" },
    marks: [
      Plot.barX(points, {
        y: "tick",
        x1: "low",
        x2: "high",
        fill: ({ series }) => fill(series),
        stroke: inks.ground,
        strokeWidth: 0.5,
      }),
      Plot.text(points, { ...middle, text: label, fill: ({ series }) => ink(series) }),
      tips ? Plot.tip(points, Plot.pointer({ ...middle, ...tipFor(panel, canvas) })) : null,
    ],
    keys: placesOf(panel.series).map((place) => swatch(fill(place))),
  };
}

const KINDS = { bars, lines, rows, grid, stacks };

/** Its title, legend and plot, as SVGs to stand one above another. */
export function drawPanel(panel: Panel, canvas: Canvas): Element[] {
  const { width, inks } = canvas;
  const { keys, scale, ...options } = KINDS[panel.kind](panel, canvas);
  const needsKeys = panel.series.length > 1 || panel.kind === "stacks";
  const entries = scale ?? (needsKeys ? keys?.map((key, place) => ({ key, name: panel.series[place].name })) : null);
  const heading = [panel.title, panel.kind === "rows" && panel.measure !== "chance" && panel.measure]
    .filter(Boolean)
    .join(": ");
  const style = { color: inks.text, background: "none", fontFamily: FONT, fontSize: `${SIZE}px`, overflow: "visible" };
  return [
    ...(heading ? [paragraph(heading, width, inks.text, 14, 600)] : []),
    ...(entries ? [legend(entries, width, inks.text)] : []),
    Plot.plot({ width, style, ...options }),
  ];
}

/** Each runs a further part of Plot for the first time. */
export const REHEARSALS = [
  () => Plot.plot({}),
  () => Plot.rectY([1], { x1: 0, x2: 1 }).plot({ axis: null }),
  () => Plot.gridY([1]).plot(),
  () => Plot.tip([1], Plot.pointerX({})).plot(),
];
