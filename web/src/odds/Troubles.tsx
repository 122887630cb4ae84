/** The problems of the inquiry. They wait for a pause in the typing, so as not to nag in the middle of a word. */

import { computed, effect, signal } from "@preact/signals";
import type { Fix } from "../engine/messages";
import { Problems } from "../ui/Problems";
import { key, type Status, status } from "./answering";
import type { PlacedProblem } from "./remote";

const PAUSE = 800;

const isTyping = signal(false);
let pause: ReturnType<typeof setTimeout> | undefined;

export function noteTyping(): void {
  isTyping.value = true;
  clearTimeout(pause);
  pause = setTimeout(finishTyping, PAUSE);
}

export function finishTyping(): void {
  isTyping.value = false;
}

/** Those that are showing stay until there is news, so that the page does not jump at each key. */
const told = signal<Status>(status.peek());
effect(() => {
  const { phase, problems } = status.value;
  if (phase !== "asking" && !(isTyping.value && problems.length)) told.value = status.value;
});

const areCurrent = computed(() => told.value.key === key.value);

export const troublesAt = (place: PlacedProblem["place"]) => told.value.problems.filter((each) => each.place === place);

export const isAtFault = (place: PlacedProblem["place"]) =>
  areCurrent.value && troublesAt(place).some(({ problem }) => problem.severity === "error");

function fixed(text: string, fix: Fix): string {
  const lines = text.split("\n").map((line) => [...line]);
  const before = [...lines.slice(0, fix.line - 1), lines[fix.line - 1].slice(0, fix.column - 1)];
  const after = [lines[fix.end_line - 1].slice(fix.end_column - 1), ...lines.slice(fix.end_line)];
  const joined = (part: string[][]) => part.map((line) => line.join("")).join("\n");
  return joined(before) + fix.replacement + joined(after);
}

interface Props {
  id?: string;
  place: PlacedProblem["place"];
  /** The text that fixes apply to. */
  text?: string;
  onFixed?: (text: string) => void;
}

export function Troubles({ id, place, text, onFixed }: Props) {
  const problems = troublesAt(place).map(({ problem }) => {
    const isInTheBox = place === "when" || problem.file === null;
    return isInTheBox ? { ...problem, file: null } : { ...problem, fixes: [] };
  });
  const onFix = (fix: Fix) => areCurrent.peek() && onFixed?.(fixed(text ?? "", fix));
  return (
    <div id={id} class="odds-troubles" data-stale={!areCurrent.value} aria-live="polite">
      <Problems problems={problems} onFix={onFixed && onFix} />
    </div>
  );
}
