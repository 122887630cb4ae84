/**
 * What is worked out after each change, and in which worker.
 *
 * Files are checked in `slow`, and `typing` takes the checked rules over, so it is free for completion meanwhile. Only
 * when `slow` is held by a long question or a deep check does `typing` check them itself. A check that is overtaken by
 * a keystroke is left to finish and its answer dropped, since to abort it would cost the worker.
 */

import type { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { problemsOf } from "../../engine/failures";
import type { Lane } from "../../engine/lane";
import { slow } from "../../engine/lanes";
import type { Problem } from "../../engine/messages";
import { files } from "../../store/files";
import { isBundled } from "../names";
import * as calls from "./calls";
import { typing } from "./calls";
import { showProblems } from "./diagnostics";
import { showStructure } from "./marks";
import { fileOf } from "./session";

const MILLISECONDS = { beforeCheck: 300, beforeDeepCheck: 900, forSlow: 1000, forStaleDeepCheck: 4000, poll: 25 };

export interface Progress {
  stage: "checking" | "testing" | "done";
  /** It looks like neither a ruleset nor a game. */
  isStrange?: boolean;
  unlisted?: number;
  failure?: Problem;
}

export const progress = signal<Progress>({ stage: "checking" });

let slowIsChecking = false;
let isWarm = false;

async function pause(milliseconds: number, stale: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  stale.throwIfAborted();
}

const isIdle = (lane: Lane) => lane.state.peek() === "idle";

async function freeLane(patience: number, stale: AbortSignal): Promise<Lane> {
  const limit = performance.now() + patience;
  if (slow.state.peek() === "off") slow.start();
  while (!isIdle(slow) && slow.state.peek() !== "off") {
    if (!slowIsChecking && isIdle(typing) && performance.now() > limit) return typing;
    await pause(MILLISECONDS.poll, stale);
  }
  return slow;
}

async function checkIn<Result>(lane: Lane, call: Promise<Result>, stale: AbortSignal): Promise<Result> {
  if (lane === slow) slowIsChecking = true;
  const result = await call.finally(() => {
    if (lane === slow) slowIsChecking = false;
  });
  stale.throwIfAborted();
  return result;
}

async function checkDeeply(file: string, stale: AbortSignal): Promise<calls.FileCheck> {
  await freeLane(Infinity, stale);
  const overdue = new AbortController();
  stale.addEventListener("abort", () => setTimeout(() => overdue.abort(), MILLISECONDS.forStaleDeepCheck));
  const found = await slow.call(calls.problems, { file, deep: true }, { signal: overdue.signal });
  stale.throwIfAborted();
  return found;
}

async function checkOwn(view: EditorView, file: string, stale: AbortSignal): Promise<void> {
  const snapshot = files.peek();
  await pause(MILLISECONDS.beforeCheck, stale);
  const lane = await freeLane(MILLISECONDS.forSlow, stale);
  const found = await checkIn(lane, lane.call(calls.problems, { file, deep: false }), stale);
  const hasDeepCheck = found.role === "ruleset";
  showProblems(view, found.problems, snapshot, { awaitsDeep: hasDeepCheck });
  const unlisted = found.total - found.problems.length;
  progress.value = { stage: hasDeepCheck ? "testing" : "done", isStrange: !found.role, unlisted };
  typing.call(calls.takeOver, { file, with_index: false }, { signal: stale }).catch(problemsOf);
  const painter = isIdle(slow) ? lane : typing;
  showStructure(view, await checkIn(painter, painter.call(calls.structure, { file }), stale));
  await pause(MILLISECONDS.beforeDeepCheck, stale);
  typing.call(calls.takeOver, { file, with_index: true }, { signal: stale }).catch(problemsOf);
  if (!hasDeepCheck) return;
  const all = await checkDeeply(file, stale);
  showProblems(view, all.problems, snapshot, { deepAfter: found.problems });
  progress.value = { stage: "done", unlisted: all.total - all.problems.length };
}

/** It comes ready checked. */
async function readBundled(view: EditorView, file: string, stale: AbortSignal): Promise<void> {
  showStructure(view, await typing.call(calls.structure, { file }, { signal: stale }));
  await typing.call(calls.takeOver, { file, with_index: true }, { signal: stale });
}

/** Abort `stale` as soon as any file changes. */
export function check(view: EditorView, stale: AbortSignal): void {
  const file = view.state.facet(fileOf);
  progress.value = { stage: "checking" };
  (isBundled(file) ? readBundled : checkOwn)(view, file, stale).catch((error) => {
    if (!stale.aborted) progress.value = { stage: "done", failure: problemsOf(error)[0] };
  });
  if (!isWarm) typing.call(calls.warmUp, {}).catch(problemsOf);
  isWarm = true;
}
