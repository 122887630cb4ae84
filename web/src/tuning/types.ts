/** Grids and their changes, as dicewright/browser/tuning describes them. */

import type { Remote } from "../engine/lane";
import type { Entered, FormControl } from "../ui/form/types";

export const NAME = "#name";
export const RANGE = "#range";

export type Section = "ladders" | "options" | "tables" | "random_tables";

export interface Column {
  name: string;
  label: string;
  doc: string | null;
  control: FormControl;
  initial: Entered;
}

export interface Row {
  cells: Entered[];
  /** The base's cells where they differ, by the places of their columns. Null for a row that the base lacks. */
  was: Record<number, Entered> | null;
  doc: string | null;
  /** The places of the cells that are still being checked. */
  pending?: number[];
}

/** An option is a grid of one cell. */
export interface Grid {
  section: Section;
  name: string;
  label: string;
  chapter: string | null;
  doc: string | null;
  columns: Column[];
  rows: Row[];
  is_new: boolean;
  gone: { place: number; cells: Entered[] }[];
  roll: string | null;
  file: string | null;
}

export interface ShownRules {
  base: string | null;
  files: string[];
  grids: Grid[];
}

export type Change = { section: Section; name: string } & (
  | { kind: "set"; row: number; label: string; column: string; value: Entered }
  | { kind: "remove"; row: number; label: string }
  | { kind: "bring back"; row: number }
  | { kind: "add"; cells: Record<string, Entered> }
  | { kind: "put back" }
  | { kind: "paste"; text: string; replaces: boolean }
  | { kind: "create"; text: string; has_headings: boolean }
);

export interface Shift {
  label: string;
  before: string;
  after: string;
  change: string;
  lengths: [number, number] | null;
}

export interface ShownEffects {
  edits: string[];
  more_edits: number;
  charts: { rule: string; subject: string; shifts: Shift[]; notes: string[] }[];
  more_charts: number;
  examples: string[];
  reached: string[];
}

/** `files` are in base 64. */
export interface Tuned {
  files: Record<string, string>;
  shown: ShownRules;
}

export const readGrids: Remote<{ rules: string }, ShownRules> = "tuning.showing.read";
export const carryOut: Remote<{ rules: string; path: string; asked: Change }, Tuned> = "tuning.changing.change";
export const compare: Remote<{ rules: string; opened: Record<string, string> }, ShownEffects, ShownEffects> =
  "tuning.effects.compare";
