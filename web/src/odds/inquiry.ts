/** The questions and their settings. This shape travels in links, so keys may be added but never changed. */

import { signal } from "@preact/signals";
import { screen } from "../shell/navigation";
import { kept, oneOf } from "../store/kept";

/** `text` may start with a label and a colon. `options` are written as for the command's `--set`. */
export interface Question {
  text: string;
  rules: string | null;
  options: Record<string, string>;
}

/** As for the command's `--for`. */
export interface Sweep {
  name: string;
  values: string;
}

/** What is solved. */
export interface Inquiry {
  questions: Question[];
  sweeps: Sweep[];
  /** Null if there is no box for a condition. */
  when: string | null;
  best: "max" | "min" | null;
}

/** How it is shown. */
export interface Showing {
  running: "at least" | "at most" | null;
  fractions: boolean;
  every: boolean;
  field: string | null;
}

export type Asked = Inquiry & Showing;

export const MOST_QUESTIONS = 8;
export const MOST_SWEEPS = 2;
export const LONGEST_TEXT = 5_000;
const MOST_OPTIONS = 100;

const recordOf = (stored: unknown): Record<string, unknown> =>
  stored && typeof stored === "object" && !Array.isArray(stored) ? { ...stored } : {};
const listOf = (stored: unknown, most: number) => (Array.isArray(stored) ? stored.slice(0, most).map(recordOf) : []);
/** What is too long is dropped whole, since a part of it would ask something else. */
const textOf = (stored: unknown) => (typeof stored === "string" && stored.length <= LONGEST_TEXT ? stored : null);

function readQuestion(stored: Record<string, unknown>): Question {
  const rules = textOf(stored.rules) || null;
  const given = rules ? Object.entries(recordOf(stored.options)).slice(0, MOST_OPTIONS) : [];
  const options = given.filter((entry): entry is [string, string] => entry.every((part) => textOf(part) !== null));
  return { text: textOf(stored.text) ?? "", rules, options: Object.fromEntries(options) };
}

export function readAsked(stored: unknown): Asked {
  const given = recordOf(stored);
  const questions = listOf(given.questions, MOST_QUESTIONS).map(readQuestion);
  const sweeps = listOf(given.sweeps, MOST_SWEEPS);
  return {
    questions: questions.length ? questions : [readQuestion({ text: FIRST_ANSWER.text })],
    sweeps: sweeps.map(({ name, values }) => ({ name: textOf(name) ?? "", values: textOf(values) ?? "" })),
    when: textOf(given.when),
    best: oneOf(null, "max", "min")(given.best),
    running: oneOf(null, "at least", "at most")(given.running),
    fractions: given.fractions === true,
    every: given.every === true,
    field: textOf(given.field),
  };
}

export const asked = kept("odds", readAsked, { shared: true });

export function change(parts: Partial<Asked>): void {
  asked.value = { ...asked.peek(), ...parts };
}

export function changeQuestion(place: number, parts: Partial<Question>): void {
  const { questions } = asked.peek();
  if (questions[place]) change({ questions: questions.with(place, { ...questions[place], ...parts }) });
}

/** What an example, or another screen's question, took the place of. It can be brought back. */
export const setAside = signal<Asked | null>(null);
let lastGiven = JSON.stringify(readAsked(undefined));

/** Starts afresh with another inquiry, in any shape that `readAsked` takes. */
export function replace(given: unknown): void {
  if (JSON.stringify(asked.peek()) !== lastGiven) setAside.value = asked.peek();
  asked.value = readAsked(given);
  lastGiven = JSON.stringify(asked.peek());
}

/** Sends the user to the Odds screen with a question. `rules` is a bundled name, or a ruleset's or a game's path. */
export function ask(rules: string | null, expression: string): void {
  replace({ questions: [{ text: expression, rules }] });
  screen.value = "odds";
}
