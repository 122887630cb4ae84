/** The questions and their settings. This shape travels in links, so keys may be added but never changed. */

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
  /** The most times that a die explodes. Null for the usual depth. */
  depth: number | null;
}

/** How it is shown. */
export interface Showing {
  running: "at least" | "at most" | null;
  fractions: boolean;
  every: boolean;
  field: string | null;
}

export type Asked = Inquiry & Showing;

export const inquiryOf = ({ questions, sweeps, when, best, depth }: Asked): Inquiry => ({
  questions,
  sweeps,
  when,
  best,
  depth,
});
export const showingOf = ({ running, fractions, every, field }: Asked): Showing => ({
  running,
  fractions,
  every,
  field,
});
export const isBlank = ({ questions }: Inquiry) => questions.every(({ text }) => !text.trim());

export const MOST_QUESTIONS = 8;
export const MOST_SWEEPS = 2;
export const LONGEST_TEXT = 5_000;
export const GREATEST_DEPTH = 1_000;
const MOST_OPTIONS = 100;

const recordOf = (stored: unknown): Record<string, unknown> =>
  stored && typeof stored === "object" && !Array.isArray(stored) ? { ...stored } : {};
const listOf = (stored: unknown, most: number) => (Array.isArray(stored) ? stored.slice(0, most).map(recordOf) : []);
/** What is too long is dropped whole, since a part of it would ask something else. */
const textOf = (stored: unknown) => (typeof stored === "string" && stored.length <= LONGEST_TEXT ? stored : null);

export const depthOf = (stored: unknown) =>
  typeof stored === "number" && Number.isInteger(stored) && stored >= 0 && stored <= GREATEST_DEPTH ? stored : null;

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
    best: given.best === "max" || given.best === "min" ? given.best : null,
    depth: depthOf(given.depth),
    running: given.running === "at least" || given.running === "at most" ? given.running : null,
    fractions: given.fractions === true,
    every: given.every === true,
    field: textOf(given.field),
  };
}
