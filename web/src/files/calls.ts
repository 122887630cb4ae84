/** The functions of dicewright/browser/files.py. */

import type { Remote } from "../engine/lane";

export const listNeeded: Remote<{ paths: string[] }, { present: string[]; missing: string[] }> = "files.needed";
export const listUsers: Remote<{ path: string }, string[]> = "files.users";
export const renameFile: Remote<{ path: string; to: string }, string[]> = "files.rename";
export const completeFolder: Remote<{ folder: string }, null> = "files.complete";
