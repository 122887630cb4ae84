/** What is asked now, and the ways to change it. */

import { kept } from "../store/kept";
import { type Asked, type Question, readAsked } from "./shape";

export const ASKED_KEY = "odds";
export const asked = kept(ASKED_KEY, readAsked, { shared: true });

export function change(parts: Partial<Asked>): void {
  asked.value = { ...asked.peek(), ...parts };
}

export function changeQuestion(place: number, parts: Partial<Question>): void {
  const { questions } = asked.peek();
  if (questions[place]) change({ questions: questions.with(place, { ...questions[place], ...parts }) });
}
