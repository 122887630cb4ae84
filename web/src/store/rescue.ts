/** A page that is closing cannot wait for the database. It leaves its drafts in a note, for the next page to store. */

import { fromBase64Url, toBase64Url, totalLength } from "./bytes";
import type { Draft } from "./database";
import { noteKeys, readNote, writeNote } from "./notes";

interface Rescue {
  writers: string[];
  drafts: [path: string, data: string | null, base: string | null][];
}

const PREFIX = "drafts ";
const MOST_BYTES = 1_000_000;

export function canRescue(drafts: ReadonlyMap<string, Draft>): boolean {
  return totalLength([...drafts.values()].flatMap(({ data }) => data ?? [])) <= MOST_BYTES;
}

/** The first writer is this page. The others are those whose drafts it took over. */
export function leaveDrafts(writers: string[], drafts: ReadonlyMap<string, Draft>): void {
  if (!drafts.size || !canRescue(drafts)) return;
  const rescue: Rescue = {
    writers,
    drafts: [...drafts].map(([path, { data, base }]) => [path, data && toBase64Url(data), base ?? null]),
  };
  writeNote(PREFIX + writers[0], rescue);
  if (readNote(PREFIX + writers[0])) forgetDrafts(writers.slice(1));
}

export function forgetDrafts(writers: string[]): void {
  for (const writer of writers) writeNote(PREFIX + writer, undefined);
}

/** A note that shares a file with an earlier one waits for the next page. */
export function draftsLeft(): { writers: string[]; drafts: Map<string, Draft> } {
  const found = { writers: [] as string[], drafts: new Map<string, Draft>() };
  for (const key of noteKeys(PREFIX)) {
    const rescue = readNote(key) as Rescue | undefined;
    if (!rescue?.drafts || rescue.drafts.some(([path]) => found.drafts.has(path))) continue;
    found.writers.push(...rescue.writers);
    for (const [path, data, base] of rescue.drafts) {
      found.drafts.set(path, { data: data === null ? null : fromBase64Url(data), base: base ?? undefined });
    }
  }
  return found;
}
