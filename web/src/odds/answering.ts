/**
 * Keeps an answer to whatever is asked. It tries at once; then on the slow lane for the exact odds, with a rough
 * estimate to show meanwhile; and if those are refused as too large, for a closer estimate.
 */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { isAbort, problemsOf, Refusal } from "../engine/failures";
import type { Lane } from "../engine/lane";
import { quick, slow } from "../engine/lanes";
import { screen } from "../shell/navigation";
import { files } from "../store/files";
import { asked } from "./inquiry";
import { type Answer, type Attempt, attempt, type Effort, type PlacedProblem } from "./remote";
import { type Inquiry, inquiryOf, isBlank, readAsked, type Showing, showingOf } from "./shape";

/** An answer, with what it answers. The lane keeps the odds, so the same effort there shows them in another way. */
export interface Shown {
  answer: Answer;
  key: string;
  inquiry: Inquiry;
  showing: Showing;
  lane: Lane;
  effort: Effort;
}

export interface Status {
  key: string;
  phase: "asking" | "solving" | "sampling" | "stopped" | "too large" | "done" | "failed";
  problems: PlacedProblem[];
}

/** Long work waits this long, in case there is more to be typed. */
const PAUSE = 300;

function keyOf({ questions, sweeps, when, best, depth }: Inquiry, edition: number): string {
  const filled = questions.map((each) => (each.text.trim() ? each : null));
  while (filled.at(-1) === null) filled.pop();
  const named = sweeps.filter(({ name }) => name.trim());
  return JSON.stringify([filled, named, when?.trim() ? when : null, best, depth, edition]);
}

let editions = 0;
const filesEdition = computed(() => files.value && ++editions);
const isBundled = (rules: string | null) => rules === null || BUNDLED_RULESETS.some(({ name }) => name === rules);

/** It changes whenever the user's files do, if any of these rules may be among them. */
export const editionOf = (...rules: (string | null)[]) => (rules.every(isBundled) ? 0 : filesEdition.value);

export const key = computed(() => keyOf(asked.value, editionOf(...asked.value.questions.map(({ rules }) => rules))));
export const isEmpty = computed(() => isBlank(asked.value));

const example = readAsked(undefined);

export const shown = signal<Shown | null>(null);
export const status = signal<Status>({ key: "", phase: "asking", problems: [] });
export const progress = signal<number | null>(null);

/** The answer on the screen is not that of the question in the box. */
export const isStale = computed(
  () => shown.value?.key !== key.value || (status.value.key === key.value && status.value.phase === "failed"),
);

let run = new AbortController();
let isReshowing = false;

function report(phase: Status["phase"], problems: PlacedProblem[] = []): void {
  batch(() => {
    status.value = { key: status.peek().key, phase, problems };
    progress.value = null;
  });
}

const hasAnswer = () => shown.peek()?.key === status.peek().key;

const unplaced = (error: unknown) => problemsOf(error).map((problem) => ({ place: null, problem, unknown: null }));

async function tryWith(lane: Lane, effort: Effort, inquiry: Inquiry, signal: AbortSignal): Promise<Attempt> {
  const showing = showingOf(asked.peek());
  const onReport = (part: number) => {
    progress.value = part;
  };
  try {
    const found = await lane.call(attempt, { inquiry, showing, effort }, { signal, onReport });
    signal.throwIfAborted();
    const answer = effort === "rough" && hasAnswer() ? null : found.answer;
    if (answer) shown.value = { answer, key: status.peek().key, inquiry, showing, lane, effort };
    return { ...found, answer };
  } catch (error) {
    signal.throwIfAborted();
    const ranOutOfMemory = error instanceof Refusal && error.problems[0].code === "limit";
    return { answer: null, problems: unplaced(error), beyond: ranOutOfMemory ? "size" : null };
  }
}

const finish = ({ answer, problems }: Attempt) => report(answer ? "done" : "failed", problems);

/** It may turn out exact, and then nothing more is needed. */
async function estimateMeanwhile(inquiry: Inquiry, signal: AbortSignal): Promise<void> {
  const rough = await tryWith(quick, "rough", inquiry, signal);
  if (!rough.answer || rough.answer.estimated) return;
  abandon();
  finish(rough);
}

async function pursue(inquiry: Inquiry, signal: AbortSignal): Promise<void> {
  let exact = await tryWith(quick, "at once", inquiry, signal);
  if (!exact.beyond) return finish(exact);
  if (hasAnswer() && !shown.peek()?.answer.estimated) return report("done");

  report(exact.beyond === "size" ? "sampling" : "solving");
  await new Promise((resume) => setTimeout(resume, PAUSE));
  if (!hasAnswer()) estimateMeanwhile(inquiry, signal).catch(problemsOf);
  if (exact.beyond === "time") exact = await tryWith(slow, "exact", inquiry, signal);
  if (!exact.beyond) return finish(exact);

  report("sampling");
  const close = await tryWith(slow, "close", inquiry, signal);
  if (close.answer?.estimated) report("too large", close.problems);
  else if (!close.beyond) finish(close);
  else if (hasAnswer()) report("too large");
  else finish(exact);
}

function abandon(): void {
  run.abort();
  run = new AbortController();
}

export function start(): void {
  abandon();
  status.value = { key: key.peek(), phase: isEmpty.peek() ? "done" : "asking", problems: [] };
  if (isEmpty.peek()) return;
  pursue(inquiryOf(asked.peek()), run.signal).catch((error) => isAbort(error) || report("failed", unplaced(error)));
}

/** Any estimate stays. */
export function stop(): void {
  abandon();
  report("stopped");
}

/** One at a time, and to the end: to abort a call on the slow lane would lose the odds that it keeps. */
async function reshow(): Promise<void> {
  const last = shown.peek();
  const showing = showingOf(asked.peek());
  if (isReshowing || !last || isStale.peek() || JSON.stringify(showing) === JSON.stringify(last.showing)) return;
  isReshowing = true;
  const { inquiry, lane, effort } = last;
  const found = await lane.call(attempt, { inquiry, showing, effort }, { signal: run.signal }).catch(problemsOf);
  isReshowing = false;
  const answer = "answer" in found && found.answer;
  if (shown.peek() !== last) reshow();
  else if (answer) shown.value = { ...last, answer, showing };
  else if (status.peek().phase === "done" && "beyond" in found) start();
}

/** Until the function that it gives is called. Nothing new is begun while another screen is in front. */
export function keepAnswering(): () => void {
  if (!shown.peek() && keyOf(example, 0) === key.peek()) {
    const [inquiry, showing] = [inquiryOf(example), showingOf(example)];
    shown.value = { answer: FIRST_ANSWER.answer, key: key.peek(), inquiry, showing, lane: quick, effort: "at once" };
  }
  return effect(() => {
    const [wanted] = [key.value, asked.value, shown.value];
    if (screen.value === "odds") untracked(wanted === status.peek().key ? reshow : start);
  });
}
