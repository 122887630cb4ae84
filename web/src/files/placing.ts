/** Where arriving files go. A game and its history count as one, and no byte of any file is changed. */

import { areEqual } from "../store/bytes";
import { type Contents, freeAmong, historyOf, type Moves, ownerOf, ownersOf, takenBy } from "../store/paths";

export interface Placement {
  changes: [string, Uint8Array][];
  moves: Moves;
  /** The new folder, if they went into one. */
  folder: string | null;
}

/** The arriving files that cannot have their own names without changing one of `mine`. */
export function clashes(mine: Contents, arriving: Contents): string[] {
  const isTaken = takenBy(mine.keys());
  const differs = (path: string) =>
    mine.has(path) && arriving.has(path) && !areEqual(mine.get(path), arriving.get(path));
  return ownersOf(arriving).filter((path) =>
    mine.has(path) || mine.has(historyOf(path)) ? differs(path) || differs(historyOf(path)) : isTaken(path),
  );
}

/** If any clashes, one file takes a free name. Several take a new folder, in which they still name each other. */
export function placeBeside(mine: Contents, arriving: Contents, folderName: string): Placement {
  const owners = ownersOf(arriving);
  if (!clashes(mine, arriving).length) {
    return { changes: [...arriving].filter(([path]) => !mine.has(path)), moves: new Map(), folder: null };
  }
  const folder = owners.length > 1 ? freeAmong(mine.keys(), folderName) : null;
  const moves = new Map<string, string>();
  const changes: Placement["changes"] = [];
  for (const path of owners) {
    const to = folder ? `${folder}/${path}` : freeAmong(mine.keys(), path);
    const [data, history] = [arriving.get(path) ?? mine.get(path), arriving.get(historyOf(path))];
    moves.set(path, to);
    if (data) changes.push([to, data]);
    if (history) changes.push([historyOf(to), history]);
  }
  return { changes, moves, folder };
}

/** Those of `mine` that must go for the arriving files to have their own names. A replaced game takes its history. */
export function displaced(mine: Contents, arriving: Contents): string[] {
  const isInTheWay = takenBy(clashes(mine, arriving));
  const isSpared = (path: string) => path === ownerOf(path) && arriving.has(historyOf(path)) && !arriving.has(path);
  return [...mine.keys()].filter((path) => isInTheWay(ownerOf(path)) && !isSpared(path));
}
