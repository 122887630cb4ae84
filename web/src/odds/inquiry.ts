/** What is asked now, and the ways to change it. */

import { signal } from "@preact/signals";
import { screen } from "../shell/navigation";
import { kept } from "../store/kept";
import { type Asked, type Question, readAsked } from "./shape";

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
