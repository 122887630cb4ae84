/** What the editor's extensions and the parts around it share. One file is open at a time. */

import { type ChangeSet, type EditorState, Facet } from "@codemirror/state";
import { signal } from "@preact/signals";
import { openRules } from "../../shell/navigation";
import { announce } from "../../ui/Notices";
import type { Range, Spot } from "./calls";

export const fileOf = Facet.define<string, string>({ combine: ([file]) => file });

export function spotOf(state: EditorState, position = state.selection.main.head): Spot {
  return { file: state.facet(fileOf), position };
}

export type About = "outline" | "commands" | "definitions" | "uses" | "fixes" | "rename";

/** The dialog that is open, and the place that it is about. */
export const question = signal<{ about: About; spot: Spot } | null>(null);

/** Someone has tried to change a bundled ruleset. */
export const wantsToEdit = signal(false);

/** A passing word at the editor's foot. */
export const remark = signal<string | null>(null);

export function say(text: string): void {
  remark.value = text;
  announce(text);
}

/** The editor goes there as soon as it has that file open. */
export const destination = signal<Range | null>(null);

/** The places that jumps have left, the latest last. */
export const trail = signal<Spot[]>([]);

const LONGEST_TRAIL = 50;

function goTo(range: Range): void {
  destination.value = range;
  openRules.value = range.file;
}

export function jump(from: Spot, to: Range): void {
  trail.value = [...trail.peek(), from].slice(-LONGEST_TRAIL);
  goTo(to);
}

export function goBack(): boolean {
  const last = trail.peek().at(-1);
  if (!last) return false;
  trail.value = trail.peek().slice(0, -1);
  goTo({ file: last.file, start: last.position, end: last.position });
  return true;
}

/** The trail moves with the text, and a dialog about the old text closes. */
export function textChanged(file: string, changes: ChangeSet): void {
  const carried = (spot: Spot) =>
    spot.file === file ? { file, position: changes.mapPos(Math.min(spot.position, changes.length)) } : spot;
  trail.value = trail.peek().map(carried);
  if (question.peek()?.spot.file === file) question.value = null;
}
