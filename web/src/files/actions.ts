/** What can be done with files, and the state of the dialog that tells of it. */

import { batch, signal } from "@preact/signals";
import { zipSync } from "fflate";
import { problemsOf } from "../engine/failures";
import { quick } from "../engine/lanes";
import type { Problem } from "../engine/messages";
import { openGame, openRules, screen } from "../shell/navigation";
import { totalLength } from "../store/bytes";
import { exclusively, files, writeFiles } from "../store/files";
import { followMoves } from "../store/kept";
import { listOwn } from "../store/library";
import {
  type Contents,
  historyOf,
  isHistory,
  isSafe,
  nameOf,
  ownersOf,
  stemOf,
  suffixOf,
  takenBy,
} from "../store/paths";
import { forget, type Removal, removeFiles } from "../store/removed";
import { download } from "../ui/download";
import { announce, notify, withdraw } from "../ui/Notices";
import { completeFolder, listNeeded, listUsers, renameFile } from "./calls";
import { clashes, displaced, placeBeside } from "./placing";
import { readOffered } from "./reading";
import { listed, refusal } from "./wording";
import type { Offered } from "./zips";

export interface Report {
  text: string;
  action?: { title: string; run: () => void };
}

export type Settlement = "both" | "replace" | "cancel";

const MOST_COMPRESSED = 3_000_000; // more would hold up the page
const OPENED = "opened";

export const isDialogOpen = signal(false);
export const report = signal<Report | null>(null);
export const problems = signal<Problem[]>([]);
export const clash = signal<{ paths: string[]; settle: (how: Settlement) => void } | null>(null);

export function closeDialog(): void {
  clash.peek()?.settle("cancel");
  batch(() => {
    isDialogOpen.value = false;
    report.value = null;
    problems.value = [];
  });
}

/** Whatever goes wrong is shown in the dialog. */
export async function attempt(work: () => Promise<unknown>): Promise<void> {
  withdraw(OPENED);
  report.value = null;
  problems.value = [];
  try {
    await work();
  } catch (error) {
    const isUnreadable = error instanceof DOMException && /^Not(Readable|Found)Error$/.test(error.name);
    problems.value = problemsOf(isUnreadable ? refusal("a file could not be read", "Pick it again.") : error);
    isDialogOpen.value = true;
  }
}

export function contentsOf(paths: string[]): Contents {
  const all = files.peek();
  return new Map([...all].filter(([path]) => paths.includes(path)));
}

export const withHistories = (paths: string[]) => contentsOf([...paths, ...paths.map(historyOf)]);

export function show(path: string, role: string | undefined): void {
  batch(() => {
    (role === "game" ? openGame : openRules).value = path;
    screen.value = role === "game" ? "table" : "rules";
  });
}

// ---- Opening

export async function open(offered: Offered[]): Promise<void> {
  const { contents, skipped } = await readOffered(offered);
  const clashing = clashes(files.peek(), contents);
  const how = clashing.length ? await ask(clashing) : "both";
  if (how === "cancel") return;
  const paths = await exclusively(async () => (how === "replace" ? replace(contents) : add(contents, "opened")));
  closeDialog();
  const told = [`Opened ${listed(paths)}.`];
  if (skipped.length) told.push(`Left out, as not Dicewright's kind of file: ${listed(skipped)}.`);
  notify({ key: OPENED, text: told.join(" ") });
  const { missing } = await leadTo(paths);
  if (missing.length) {
    told.push(`Still needed: ${listed(missing)}. Open that too, or the folder that has it all.`);
    notify({ key: OPENED, text: told.join(" "), tone: "warning" });
  } else if (!skipped.length && !clashing.length) {
    withdraw(OPENED);
    announce(told[0]);
  }
}

function ask(paths: string[]): Promise<Settlement> {
  clash.peek()?.settle("cancel");
  isDialogOpen.value = true;
  return new Promise((resolve) => {
    const settle = (how: Settlement) => {
      clash.value = null;
      resolve(how);
    };
    clash.value = { paths, settle };
  });
}

async function add(arriving: Contents, folderName: string): Promise<string[]> {
  const { changes, moves, folder } = placeBeside(files.peek(), arriving, folderName);
  writeFiles(changes);
  if (folder) await quick.call(completeFolder, { folder });
  return ownersOf(arriving).map((path) => moves.get(path) ?? path);
}

function replace(arriving: Contents): string[] {
  removeFiles(contentsOf(displaced(files.peek(), arriving)), arriving);
  return ownersOf(arriving);
}

/** To a game, or else to the rules that none of the others builds on. */
async function leadTo(paths: string[]): Promise<{ missing: string[] }> {
  const ours = (await quick.call(listOwn, {})).filter(({ name }) => paths.includes(name));
  let lead = ours.find(({ role }) => role === "game");
  if (!lead && ours.length) {
    const needs = await Promise.all(ours.map(({ name }) => quick.call(listNeeded, { paths: [name] })));
    const counts = needs.map(({ present }) => present.length);
    lead = ours[counts.indexOf(Math.max(...counts))];
  }
  const path = lead?.name ?? paths.find((each) => files.peek().has(each));
  if (path) show(path, lead?.role);
  return quick.call(listNeeded, { paths });
}

// ---- Downloading

export function downloadZip(name: string, contents: Contents): void {
  const level = totalLength(contents.values()) > MOST_COMPRESSED ? 0 : 6;
  download(`${name}.zip`, zipSync(Object.fromEntries(contents), { level }), "application/zip");
}

export const downloadAll = () => downloadZip("dicewright", files.peek());

/** It does not wait for Python, which may be what has failed. */
export async function downloadOne(path: string): Promise<void> {
  const contents = withHistories([path]);
  if (contents.size > 1) downloadZip(stemOf(path), contents);
  else download(nameOf(path), contents.get(path) ?? "");
  const done = contents.size > 1 ? `Downloaded ${path} and its history, as a zip.` : `Downloaded ${path}.`;
  report.value = { text: done };
  const { present } = await quick.call(listNeeded, { paths: [path] });
  if (present.length < 2 || report.peek()?.text !== done) return;
  report.value = {
    text: `${done} It also needs ${listed(present.slice(1))}.`,
    action: { title: "Download them together", run: () => downloadZip(stemOf(path), withHistories(present)) },
  };
}

// ---- Renaming and deleting

export async function rename(path: string, typed: string): Promise<void> {
  const suffix = suffixOf(path);
  const isSameKind = [suffix, ...(/^\.ya?ml$/.test(suffix) ? [".yaml", ".yml"] : [])].includes(suffixOf(typed.trim()));
  const to = isSameKind ? typed.trim() : typed.trim() + suffix;
  if (to === path) return;
  if (!isSafe(to) || /[<>:"|?*]|(^|\/)\./.test(to) || (isHistory(to) && !isHistory(path))) {
    throw refusal("a file cannot have that name", 'Start it with a letter or a digit, and leave out \\ < > : " | ? *');
  }
  const followers = await exclusively(async () => {
    const others = [...files.peek().keys()].filter((other) => other !== path && other !== historyOf(path));
    if (takenBy(others)(to) || files.peek().has(to)) {
      throw refusal(`the name ${to} is taken`, "Choose another.");
    }
    const changed = await quick.call(renameFile, { path, to });
    followMoves(new Map([[path, to]]));
    return changed;
  });
  report.value = {
    text: `Renamed ${path} to ${to}.${followers.length ? ` The new name is also in ${listed(followers)}.` : ""}`,
    action: { title: "Undo", run: () => attempt(() => rename(to, path)) },
  };
}

export async function remove(path: string): Promise<void> {
  const gone = await exclusively(async () => removeFiles(withHistories([path])));
  const text = `Deleted ${path}${gone.contents.size > 1 ? " and its history" : ""}.`;
  const action = { title: "Undo", run: () => attempt(() => restore(gone)) };
  report.value = { text, action };
  const users = await quick.call(listUsers, { path });
  if (users.length && report.peek()?.action === action) {
    report.value = { text: `${text} It is needed by ${listed(users)}.`, action };
  }
}

export async function restore(gone: Removal): Promise<void> {
  const paths = await exclusively(() => add(gone.contents, "restored"));
  forget([gone]);
  report.value = { text: `Brought back ${listed(paths)}.` };
}
