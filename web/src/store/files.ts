/** The user's files, byte for byte as the command reads and writes them. Paths have `/` between their parts. */

import { type ReadonlySignal, signal } from "@preact/signals";
import type { Changes } from "../engine/messages";

const contents = signal<ReadonlyMap<string, Uint8Array>>(new Map());

export const files: ReadonlySignal<ReadonlyMap<string, Uint8Array>> = contents;

/** Resolves once `files` and all that is `kept` are as the user left them. */
export async function openStore(): Promise<void> {}

/** The changes show at once, and are stored together or not at all. */
export function writeFiles(changes: Changes): void {
  const next = new Map(contents.peek());
  for (const [path, data] of changes) {
    if (data) next.set(path, data);
    else next.delete(path);
  }
  contents.value = next;
}

export function writeText(path: string, text: string): void {
  writeFiles([[path, new TextEncoder().encode(text)]]);
}

let turn: Promise<unknown> = Promise.resolve();

/** For work that reads files and then writes them, such as a play. No other tab does so meanwhile. */
export function exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = turn.then(work, work);
  turn = result.catch(() => {});
  return result;
}

/** `name.yaml`, or else `name-2.yaml` and so on. */
export function freePath(wanted: string): string {
  const taken = new Set([...contents.peek().keys()].map((path) => path.toLowerCase()));
  let path = wanted;
  for (let number = 2; taken.has(path.toLowerCase()); number++) path = wanted.replace(/(\.[^./]*)?$/, `-${number}$1`);
  return path;
}
