/** What is worked out after each change. `typing` takes the checked rules over from the worker that checked them. */

import type { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { problemsOf } from "../../engine/failures";
import { slow } from "../../engine/lanes";
import type { Problem } from "../../engine/messages";
import { files } from "../../store/files";
import { checkIn, freeLane, isIdle, pause } from "../checker";
import { isBundled } from "../names";
import * as calls from "./calls";
import { typing } from "./calls";
import { showProblems } from "./diagnostics";
import { showStructure } from "./marks";
import { fileOf } from "./session";

const MILLISECONDS = { beforeCheck: 300, beforeDeepCheck: 900 };

export interface Progress {
  stage: "checking" | "testing" | "done";
  /** It looks like neither a ruleset nor a game. */
  isStrange?: boolean;
  unlisted?: number;
  failure?: Problem;
}

export const progress = signal<Progress>({ stage: "checking" });

let isWarm = false;

async function checkOwn(view: EditorView, file: string, stale: AbortSignal): Promise<void> {
  const snapshot = files.peek();
  await pause(MILLISECONDS.beforeCheck, stale);
  const lane = await freeLane(stale);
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
  const all = await slow.call(calls.problems, { file, deep: true }, { signal: stale, isShort: true, givesWay: true });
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
  if (!isWarm) typing.call(calls.warmUp, {}, { givesWay: true }).catch(problemsOf);
  isWarm = true;
}
