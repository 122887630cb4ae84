/** The user's files, byte for byte as the command reads and writes them. Paths have `/` between their parts. */

import { batch, type ReadonlySignal, signal } from "@preact/signals";
import type { Changes } from "../engine/messages";
import { readNote, writeNote } from "./notes";
import { type Contents, freeAmong, isRecord } from "./paths";
import { Replica } from "./replica";
import { visit } from "./visit";

const OPENING_PATIENCE = 1500;
const HAS_FILES = "has files";

/** The user's own files. A visit leaves them unopened. */
export const replica = new Replica();
const visited = signal<Contents>(visit?.files ?? new Map());
const visitRecords = signal<Contents>(new Map());

export const files: ReadonlySignal<Contents> = visit ? visited : replica.contents;
/** They are written as files are, and together with them, but no screen or worker takes them for files. */
export const records: ReadonlySignal<Contents> = visit ? visitRecords : replica.records;

let lastTime = 0;

/** A new path in a folder of records. It sorts after the earlier ones. */
export function newRecord(folder: string): string {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return `${folder}${lastTime}-${crypto.getRandomValues(new Uint32Array(1))}`;
}

/** Resolves once `files` are as the user left them. If that takes long, they arrive as another tab's would. */
export async function openStore(): Promise<void> {
  if (visit) return;
  const opened = replica.open();
  if (readNote(HAS_FILES)) await Promise.race([opened, new Promise((done) => setTimeout(done, OPENING_PATIENCE))]);
}

/** The changes show at once, and are stored together or not at all. */
export function writeFiles(changes: Changes): void {
  if (!visit) {
    writeOwn(changes);
    return;
  }
  batch(() => {
    for (const [path, data] of changes) {
      const place = isRecord(path) ? visitRecords : visited;
      const next = new Map(place.peek());
      if (data) next.set(path, data);
      else next.delete(path);
      place.value = next;
    }
  });
}

/** Some browsers put the request for lasting storage to the user, so it is made once, with the first file. */
export function writeOwn(changes: Changes): void {
  replica.write(changes);
  if (readNote(HAS_FILES)) return;
  writeNote(HAS_FILES, true);
  navigator.storage?.persist?.().catch(() => {});
}

export function writeText(path: string, text: string): void {
  writeFiles([[path, new TextEncoder().encode(text)]]);
}

let turn: Promise<unknown> = Promise.resolve();

/** For work that reads files and then writes them, such as a play. No other tab does so meanwhile. */
export function exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = turn.then(() => (visit ? work() : replica.exclusively(work)));
  turn = result.catch(() => {});
  return result;
}

/** `name.yaml`, or else `name-2.yaml` and so on. */
export function freePath(wanted: string): string {
  return freeAmong(files.peek().keys(), wanted);
}
