/** Problems are kept in the editor's state, so that they move with the text. */

import { type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { sentence } from "../../ui/Problems";
import type { EditorProblem } from "./calls";
import { applyFix, type Snapshot } from "./edits";

export interface PlacedProblem extends Diagnostic {
  problem: EditorProblem;
  snapshot: Snapshot;
  isDeep: boolean;
}

/** `from` and `to` are where each stands now. */
export function problemsIn(state: EditorState): PlacedProblem[] {
  const found: PlacedProblem[] = [];
  forEachDiagnostic(state, (each, from, to) => found.push({ ...(each as PlacedProblem), from, to }));
  return found;
}

/** A problem goes when its own text is edited, since what it says may no longer be so. */
export const droppingEdited = EditorState.transactionExtender.of(({ startState, changes, docChanged }) => {
  const problems = docChanged ? problemsIn(startState) : [];
  const untouched = problems.filter(({ from, to }) => !changes.touchesRange(from, to));
  if (untouched.length === problems.length) return null;
  const moved = untouched.map((each) => ({ ...each, from: changes.mapPos(each.from), to: changes.mapPos(each.to) }));
  return { effects: setDiagnostics(startState, moved).effects };
});

const identity = ({ range, message }: EditorProblem) => `${range.start} ${message}`;

/**
 * While a deep check is awaited, what the last one found stays, so that the list does not flicker. With its answer
 * comes `deepAfter`, which is what had been found without it.
 */
export function showProblems(
  view: EditorView,
  problems: EditorProblem[],
  snapshot: Snapshot,
  { awaitsDeep = false, deepAfter = problems },
): void {
  const shallow = new Set(deepAfter.map(identity));
  const fresh = problems.map(
    (problem): PlacedProblem => ({
      from: Math.min(problem.range.start, view.state.doc.length),
      to: Math.min(problem.range.end, view.state.doc.length),
      severity: problem.severity,
      message: `${sentence(problem.message)} ${problem.hint ?? ""}`.trim(),
      actions: problem.fixes.map((fix) => ({ name: fix.title, apply: () => applyFix(view, fix, snapshot) })),
      problem,
      snapshot,
      isDeep: !shallow.has(identity(problem)),
    }),
  );
  const earlier = awaitsDeep ? problemsIn(view.state).filter(({ isDeep }) => isDeep) : [];
  view.dispatch(setDiagnostics(view.state, [...fresh, ...earlier]));
}
