/**
 * Small state that outlasts a reload, such as the question or the open file. What is shared says where the user is, so
 * each tab has its own, and a new tab starts with the latest. A visit has the link's, and stores nothing.
 */

import { batch, type Signal, signal } from "@preact/signals";
import { noteKeys, readNote, writeNote } from "./notes";
import type { Moves } from "./paths";
import { visit } from "./visit";

interface Entry {
  state: Signal<unknown>;
  read: (stored: unknown) => unknown;
  shared: boolean;
}

const PREFIX = "kept ";
const entries = new Map<string, Entry>();

/**
 * `read` makes a valid value of anything: undefined at the first visit, what an older release stored, or what a
 * stranger put in a link. Only what is `shared` goes into links. A file is named by a string that is just its path.
 */
export function kept<Value>(
  key: string,
  read: (stored: unknown) => Value,
  { shared } = { shared: false },
): Signal<Value> {
  const state = signal(read(recall(key, shared)));
  entries.set(key, { state, read, shared });
  let last = state.peek();
  state.subscribe((value) => {
    if (value !== last && !visit) remember(key, value, shared);
    last = value;
  });
  return state;
}

function recall(key: string, shared: boolean): unknown {
  if (!shared) return readNote(PREFIX + key);
  if (visit) return visit.state.get(key);
  const own = readNote(PREFIX + key, "sessionStorage");
  const value = own === undefined ? readNote(PREFIX + key) : own;
  writeNote(PREFIX + key, value, "sessionStorage");
  return value;
}

export function remember(key: string, value: unknown, shared: boolean): void {
  writeNote(PREFIX + key, value);
  if (shared) writeNote(PREFIX + key, value, "sessionStorage");
}

/** What `remember` would replace: the latest value of any tab, and then this tab's. */
export function remembered(key: string): unknown[] {
  return [readNote(PREFIX + key), readNote(PREFIX + key, "sessionStorage")].filter((value) => value !== undefined);
}

export function sharedState(): Map<string, unknown> {
  return new Map([...entries].filter(([, { shared }]) => shared).map(([key, { state }]) => [key, state.value]));
}

/** A copy of plain data, with each string in it changed. */
export function mapStrings(value: unknown, change: (text: string) => unknown): unknown {
  return value === undefined
    ? value
    : JSON.parse(JSON.stringify(value), (_, part) => (typeof part === "string" ? change(part) : part));
}

/** Whatever named a file that has moved names it still, even if its screen has not been loaded yet. */
export function followMoves(moves: Moves): void {
  const keys = new Set([...entries.keys(), ...(visit ? [] : noteKeys(PREFIX)).map((key) => key.slice(PREFIX.length))]);
  batch(() => {
    for (const key of keys) {
      const entry = entries.get(key);
      const before = entry ? entry.state.peek() : readNote(PREFIX + key);
      const after = mapStrings(before, (text) => moves.get(text) ?? text);
      if (JSON.stringify(after) === JSON.stringify(before)) continue;
      if (entry) entry.state.value = entry.read(after);
      else remember(key, after, true);
    }
  });
}

export const textOrNull = (stored: unknown): string | null => (typeof stored === "string" ? stored : null);

export function oneOf<const Choice>(...choices: Choice[]): (stored: unknown) => Choice {
  return (stored) => choices.find((choice) => choice === stored) ?? choices[0];
}
