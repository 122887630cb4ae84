/** The functions of dicewright/browser/editor, and the worker that answers as one types or changes a grid. */

import { Lane, type Remote } from "../../engine/lane";

/** No call here is long, so an aborted one is left to finish. */
export const typing = new Lane({ afterAbort: 30_000, withoutReport: 45_000 });

export interface Range {
  file: string;
  start: number;
  end: number;
}

export interface Edit {
  range: Range;
  text: string;
}

export interface EditorFix {
  title: string;
  edits: Edit[];
}

export interface EditorProblem {
  range: Range;
  severity: "error" | "warning";
  message: string;
  hint: string | null;
  fixes: EditorFix[];
  origin: Range | null;
}

export interface FileCheck {
  role: "ruleset" | "game" | null;
  problems: EditorProblem[];
  total: number;
}

export interface Heading {
  name: string;
  sort: string;
  range: Range;
  children: Heading[];
}

export interface Structure {
  outline: Heading[];
  colours: [start: number, end: number, sort: string][];
}

export interface Suggestion {
  label: string;
  text: string;
  range: Range;
  category: string;
  detail: string;
  doc: string;
}

export interface Signature {
  before: string;
  active: string;
  after: string;
  doc: string;
}

export interface HoverOdds {
  of: string;
  given: string[];
  mean: string | null;
  rows: { value: string; percent: string; chance: number }[];
  notes: string[];
}

export interface Explanation {
  range: Range;
  is_name: boolean;
  content: {
    title: string;
    sort: string;
    doc: string | null;
    facts: [label: string, text: string][];
    odds: HoverOdds | null;
    base: string | null;
    source: string | null;
    inherited_from: string | null;
  };
}

export interface Excerpt {
  range: Range;
  line: number;
  before: string;
  text: string;
  after: string;
}

export interface Spot {
  file: string;
  position: number;
}

export interface StoredText {
  text: string;
  encoding: string;
  marked: boolean;
}

export const stored: Remote<{ file: string }, StoredText> = "editor.texts.stored";
export const problems: Remote<{ file: string; deep: boolean }, FileCheck> = "editor.checks.problems";
export const structure: Remote<{ file: string }, Structure> = "editor.checks.structure";
export const warmUp: Remote<Record<string, never>, null> = "editor.assistance.warm_up";
export const takeOver: Remote<{ file: string; with_index: boolean }, null> = "editor.assistance.take_over";
export const completions: Remote<Spot, Suggestion[]> = "editor.assistance.completions";
export const callHelp: Remote<Spot, Signature | null> = "editor.assistance.call_help";
export const explanation: Remote<Spot & { is_requested?: boolean }, Explanation | null> =
  "editor.assistance.explanation";
export const sameName: Remote<Spot, Range[]> = "editor.assistance.same_name";
export const definitions: Remote<Spot, Excerpt[]> = "editor.navigation.definitions";
export const uses: Remote<Spot, Excerpt[]> = "editor.navigation.uses";
export const fixes: Remote<Spot, EditorFix[]> = "editor.navigation.fixes";
export const presentName: Remote<Spot, string | null> = "editor.navigation.present_name";
export const renaming: Remote<Spot & { name: string }, Edit[]> = "editor.navigation.renaming";
