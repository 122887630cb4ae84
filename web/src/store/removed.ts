/** The files that were last deleted or replaced, so that they can be brought back. */

import { computed, signal } from "@preact/signals";
import type { Changes } from "../engine/messages";
import { totalLength } from "./bytes";
import { newRecord, records, replica, writeFiles } from "./files";
import type { Contents } from "./paths";

/** Files that went together. Each is a record, whose path is `key`, a slash and the file's path. */
export interface Removal {
  key: string;
  contents: Contents;
}

const FOLDER = "/removed/";
export const MOST_STORED = 10;
export const MOST_MEGABYTES = 1;

/** Deleting must free some room, so what is large is only held while the page is open. */
const unstored = signal<Removal[]>([]);

const stored = computed(() => {
  const found = new Map<string, Map<string, Uint8Array>>();
  for (const [record, data] of records.value) {
    if (!record.startsWith(FOLDER)) continue;
    const key = record.slice(0, record.indexOf("/", FOLDER.length));
    found.set(key, (found.get(key) ?? new Map()).set(record.slice(key.length + 1), data));
  }
  return [...found].map(([key, contents]) => ({ key, contents })).sort(latestFirst);
});

export const removed = computed(() => [...unstored.value, ...stored.value].sort(latestFirst));

function latestFirst(one: Removal, other: Removal): number {
  return one.key < other.key ? 1 : -1;
}

const recordsOf = ({ key, contents }: Removal): Changes =>
  [...contents].map(([path, data]) => [`${key}/${path}`, data]);
const deletions = (changes: Changes): Changes => changes.map(([path]) => [path, null]);

/** Deletes the files, and writes those that take their place. */
export function removeFiles(contents: Contents, arriving: Contents = new Map()): Removal {
  const removal = { key: newRecord(FOLDER), contents };
  const fits = totalLength(contents.values()) <= MOST_MEGABYTES * 1e6 && replica.trouble.peek() !== "full";
  const oldest = stored.peek().slice(MOST_STORED - 1);
  const keeping = fits && contents.size ? [...recordsOf(removal), ...deletions(oldest.flatMap(recordsOf))] : [];
  if (!fits && contents.size) unstored.value = [...unstored.peek(), removal];
  writeFiles([...deletions([...contents]), ...arriving, ...keeping]);
  return removal;
}

export function forget(removals: Removal[]): void {
  unstored.value = unstored.peek().filter((each) => !removals.includes(each));
  writeFiles(deletions(removals.flatMap(recordsOf)));
}
