/**
 * The files in IndexedDB. Each write leaves a stamp, by which tabs tell what is new to them, and a draft names the
 * stamp that it was made from (optimistic concurrency). A deleted file keeps its stamp, as a tombstone.
 * Records come and go at every edit, so they leave none, and the last write of one wins.
 */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { areEqual } from "./bytes";
import { SITE } from "./notes";
import { isRecord } from "./paths";

export interface Stored {
  data: Uint8Array | null;
  stamp: string;
}

export interface Draft {
  data: Uint8Array | null;
  base: string | undefined;
}

interface Schema extends DBSchema {
  files: { key: string; value: Uint8Array };
  stamps: { key: string; value: string };
}

const VERSION = 1;
const OPENING_PATIENCE = 5000;

let connection: Promise<IDBPDatabase<Schema>> | null = null;

/** The next use opens it afresh. Transactions under way still finish. */
export function disconnect(): void {
  connection?.then(
    (database) => database.close(),
    () => {},
  );
  connection = null;
}

/** Some browsers never answer a request to open, and do answer the next. */
function connect(): Promise<IDBPDatabase<Schema>> {
  connection ??= openDB<Schema>(`${SITE}files`, VERSION, {
    upgrade(database) {
      database.createObjectStore("files");
      database.createObjectStore("stamps");
    },
    blocking: disconnect,
    terminated: disconnect,
  });
  const opening = connection;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new DOMException("No answer", "TimeoutError")), OPENING_PATIENCE);
    opening.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** All that is stored. What is `known` already is not read again. */
export async function readAll(known: ReadonlyMap<string, Stored>): Promise<Map<string, Stored>> {
  const transaction = (await connect()).transaction(["files", "stamps"]);
  transaction.done.catch(() => {});
  const [files, stamps] = [transaction.objectStore("files"), transaction.objectStore("stamps")];
  const [paths, latest] = await Promise.all([stamps.getAllKeys(), stamps.getAll()]);
  const entries = paths.map(async (path, at): Promise<[string, Stored]> => {
    const [had, stamp] = [known.get(path), latest[at]];
    return [path, had?.stamp === stamp ? had : { stamp, data: (await files.get(path)) ?? null }];
  });
  return new Map(await Promise.all(entries));
}

/** Writes all the drafts, or else none, and gives the paths at which they would overwrite another tab's work. */
export async function writeAll(
  drafts: [string, Draft][],
  stamp: string,
  isOwn: (stamp: string) => boolean,
): Promise<string[]> {
  const transaction = (await connect()).transaction(["files", "stamps"], "readwrite", { durability: "strict" });
  transaction.done.catch(() => {});
  const [files, stamps] = [transaction.objectStore("files"), transaction.objectStore("stamps")];

  async function collides([path, { data, base }]: [string, Draft]): Promise<boolean> {
    const latest = await stamps.get(path);
    if (!latest || latest === base || isOwn(latest) || isRecord(path)) return false;
    const theirs = await files.get(path);
    return theirs !== undefined && !areEqual(theirs, data);
  }

  const colliding = await Promise.all(drafts.map(collides));
  if (colliding.includes(true)) return drafts.filter((_, at) => colliding[at]).map(([path]) => path);
  try {
    for (const [path, { data }] of drafts) {
      // A view would be stored with the whole of its buffer.
      const whole = data && data.length < data.buffer.byteLength ? data.slice() : data;
      (whole ? files.put(whole, path) : files.delete(path)).catch(() => {});
      (!whole && isRecord(path) ? stamps.delete(path) : stamps.put(stamp, path)).catch(() => {});
    }
  } catch (error) {
    transaction.abort();
    throw error;
  }
  transaction.commit();
  await transaction.done;
  return [];
}
