/** The functions of dicewright/browser/odds, whose docstrings say what each part means. */

import type { Remote } from "../engine/lane";
import type { Problem } from "../engine/messages";
import type { GivenReply, StoryLine, TableQuestion } from "../table/calls";
import type { Entered, InputField } from "../ui/form/types";
import type { Inquiry, Question, Showing, Sweep } from "./shape";

export interface Series {
  name: string;
  values: (number | null)[];
  texts: string[];
  spread: ([number, number] | null)[] | null;
}

export interface Panel {
  kind: "bars" | "lines" | "rows" | "grid" | "stacks";
  title: string;
  across: string;
  ticks: string[];
  numbers: number[] | null;
  measure: string;
  series: Series[];
  chances: boolean;
  shades: [number, number];
}

export interface Picture {
  title: string;
  panels: Panel[];
  notes: string[];
  caveats: string[];
}

export interface TextTable {
  header: string[];
  rows: string[][];
  title: string;
  heads: number;
  bars: number[];
  notes: string[];
}

export interface Answer {
  chart: Picture;
  figures: { label: string; text: string; margin: string }[];
  tables: (TextTable | string)[];
  notes: (TextTable | string)[];
  fields: string[];
  field: string | null;
  swept: string[];
  ordered: boolean;
  estimated: boolean;
  folded: boolean;
  explodes: boolean;
  cut: boolean;
}

export interface PlacedProblem {
  place: number | "sweeps" | "when" | null;
  problem: Problem;
  unknown: string | null;
  parts?: string[];
}

export interface Attempt {
  answer: Answer | null;
  problems: PlacedProblem[];
  beyond: "time" | "size" | null;
}

export interface FilledField {
  field: InputField;
  value: Entered;
  given: boolean;
  start: Entered;
  sweep: Sweep | null;
}

export interface RulesMenu {
  askable: { heading: string; name: string; label: string; doc: string | null; call: string }[];
  options: FilledField[];
}

export interface CallForm {
  name: string;
  label: string;
  parameters: FilledField[];
}

export interface Rolled {
  name: string;
  lines: StoryLine[];
  value: string;
  choice: TableQuestion | null;
}

export interface OfferedName {
  text: string;
  typed: string;
  about: string;
}

export type Effort = "at once" | "rough" | "exact" | "close";
type Solving = { inquiry: Inquiry; showing: Showing; effort: Effort };
export type Rolling = { inquiry: Inquiry; seed: number; replies: GivenReply[][]; asks: boolean };
type Changing = { name: string; entered: Entered };

export const attempt: Remote<Solving, Attempt, number> = "odds.answers.attempt";
export const csv: Remote<Solving, string> = "odds.answers.csv";
export const roll: Remote<Rolling, Rolled[]> = "odds.rolls.roll";
export const suggest: Remote<{ question: Question }, OfferedName[]> = "odds.suggestions.suggest";
export const menu: Remote<{ rules: string; options: Question["options"] }, RulesMenu> = "odds.controls.menu";
export const setting: Remote<{ rules: string } & Changing, string | null> = "odds.controls.setting";
export const callForm: Remote<{ question: Question }, CallForm | null> = "odds.controls.call_form";
export const withArgument: Remote<{ question: Question; is_code: boolean } & Changing, string> =
  "odds.controls.with_argument";
