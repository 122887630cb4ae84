/** The names that files may have. Two that differ only in case count as one, as they do on most disks. */

export type Contents = ReadonlyMap<string, Uint8Array>;
/** New paths by old. */
export type Moves = ReadonlyMap<string, string>;

const HISTORY = ".history";
const LONGEST_PATH = 240;
export const SUFFIXES = [".yaml", ".yml", ".json", HISTORY, ".csv", ".tsv", ".tab", ".txt", ".md", ".markdown"];

export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const suffixOf = (path: string) => /\.[^./]*$/.exec(path)?.[0].toLowerCase() ?? "";
export const stemOf = (path: string) => nameOf(path).replace(/\.[^.]*$/, "");
export const isOurKind = (path: string) => SUFFIXES.includes(suffixOf(path));
export const isHistory = (path: string) => path.endsWith(HISTORY);
/** What the page stores for itself, beside the files. No file's path starts so. */
export const isRecord = (path: string) => path.startsWith("/");
export const historyOf = (game: string) => game + HISTORY;

/** A history's game. Any other file is its own. */
export const ownerOf = (path: string) => (isHistory(path) ? path.slice(0, -HISTORY.length) : path);

export const ownersOf = (contents: Contents) => [...new Set([...contents.keys()].map(ownerOf))];

/** It stays inside the folder that it is unpacked in, and hides nothing from one who reads it. */
export function isSafe(path: string): boolean {
  const leadsAway = /^[a-z]:/i.test(path) || path.split("/").some((part) => /^[. ]*$/.test(part));
  return path.length <= LONGEST_PATH && !leadsAway && !/[\\\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/u.test(path);
}

/** Tells whether a new file at a path would meet one of these, or a history, or a folder. */
export function takenBy(paths: Iterable<string>): (path: string) => boolean {
  const owners = new Set([...paths].map((path) => ownerOf(path).toLowerCase()));
  const folders = new Set([...owners].flatMap(foldersOf));
  return (path) => {
    const lower = path.toLowerCase();
    return owners.has(lower) || folders.has(lower) || foldersOf(lower).some((folder) => owners.has(folder));
  };
}

function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** `name.yaml`, or else `name-2.yaml` and so on. If a file stands where its folder would, it goes to the top. */
export function freeAmong(paths: Iterable<string>, wanted: string): string {
  const all = [...paths];
  const isTaken = takenBy(all);
  const isBlocked = all.some((path) => wanted.toLowerCase().startsWith(`${ownerOf(path).toLowerCase()}/`));
  const first = isBlocked ? nameOf(wanted) : wanted;
  let path = first;
  for (let number = 2; isTaken(path); number++) path = first.replace(/(\.[^./]*)?$/, `-${number}$1`);
  return path;
}
