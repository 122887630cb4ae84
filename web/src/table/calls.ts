/** The functions of dicewright/browser/table, with their types. */

import { ranOutOfTime } from "../engine/failures";
import type { Remote } from "../engine/lane";
import { quick, slow } from "../engine/lanes";
import type { Problem } from "../engine/messages";
import type { Entered, InputField } from "../ui/form/types";

export type Values = Record<string, Entered>;

export interface StoryLine {
  kind: string;
  text: string;
  caption: string | null;
  term: string;
  dice: { face: string; is_kept: boolean }[];
  outcome: string;
}

export interface ToldPlay {
  number: number | null;
  expression: string;
  is_cut: boolean;
  lines: StoryLine[];
  sheets: { sheet: string; changes: string[] }[];
  value: string | null;
}

export interface SheetCard {
  id: string;
  name: string;
  kind: string | null;
  summary: string[];
  notes: string;
  phrases: string[];
}

export interface TableView {
  problems: Problem[];
  plays: ToldPlay[];
  has_earlier: boolean;
  rules: string | null;
  forms_key: string;
  sheets: SheetCard[];
  values: Values | null;
}

export interface ActionForm {
  name: string;
  label: string;
  doc: string | null;
  chapter: string | null;
  fields: InputField[];
  for_sheets: string[];
}

export interface SheetOrigin {
  id: string;
  label: string;
  source: "template" | "kind" | "copy";
  needs: InputField[];
}

export interface TableForms {
  actions: ActionForm[];
  kinds: { kind: string | null; fields: InputField[]; notes: string | null }[];
  originals: SheetOrigin[];
}

export type Move =
  | { kind: "line"; line: string }
  | { kind: "action"; action: string; values: Values }
  | { kind: "edit"; sheet: string; names: string[]; value: Entered }
  | { kind: "create"; original: string; name: string; count: string; values: Values };

export interface TableQuestion {
  kind: "choice" | "dice";
  key: string;
  turn: number;
  so_far: StoryLine[];
  title: string;
  options: string[];
  request: string;
  number: number;
  problem: Problem | null;
}

/** The place of an option, or faces as they were tapped or typed. */
export type Answer = number | string[] | string;

export interface GivenReply {
  key: string;
  answer: Answer;
}

type PlayStep = { told: ToldPlay; question: null; warnings: Problem[] } | { told: null; question: TableQuestion };

const QUICK_SECONDS = 4;
const SLOW_SECONDS = 60;

/** What is too long for the quick worker, such as checking a large ruleset, is done again in the slow one. */
function remote<Arguments, Result>(name: string) {
  const typed: Remote<Arguments & { seconds: number }, Result> = `table.${name}`;
  return async (given: Arguments, signal?: AbortSignal): Promise<Result> => {
    try {
      return await quick.call(typed, { ...given, seconds: QUICK_SECONDS }, { signal });
    } catch (error) {
      if (!ranOutOfTime(error)) throw error;
      return slow.call(typed, { ...given, seconds: SLOW_SECONDS }, { signal });
    }
  };
}

type InGame<Rest = unknown> = { path: string } & Rest;

export const python = {
  start: remote<{ rules: string; with_party: boolean }, string>("games.start"),
  changeRules: remote<InGame<{ rules: string }>, null>("games.change_rules"),
  view: remote<InGame<{ sheet: string | null; page: number }>, TableView>("party.view"),
  forms: remote<InGame, TableForms>("menus.forms"),
  complete: remote<InGame<{ line: string }>, { text: string; start: number }[]>("menus.complete"),
  warmUp: remote<unknown, null>("plays.warm_up"),
  play: remote<InGame<{ move: Move; seed: number; real_dice: boolean; replies: GivenReply[] }>, PlayStep>("plays.play"),
  undo: remote<InGame, ToldPlay>("plays.undo"),
};
