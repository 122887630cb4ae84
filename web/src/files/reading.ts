/** From what the user picked or dropped to files' bytes, within bounds. */

import { type Contents, isHistory, isOurKind, isSafe, ownerOf, suffixOf, takenBy } from "../store/paths";
import { listed, refusal, sizeOf } from "./wording";
import { entriesOf, type Offered } from "./zips";

const MOST_FILES = 300;
const MOST_LOOKED_AT = 5000;
const MOST_FILE_BYTES = 5_000_000;
const MOST_BYTES = 50_000_000;
const FEWER = "Pick just the ones that you need.";
const KINDS = "It opens rules and games (.yaml), their histories and tables (.csv, .md), and zips of those.";

const isClutter = (name: string) => /^(\.[^.]|__MACOSX$|node_modules$|Thumbs\.db$|desktop\.ini$)/.test(name);
const tooMany = () => refusal(`that is more than ${MOST_FILES} files`, FEWER);

function offer(file: File, path: string): Offered {
  const read = async () => new Uint8Array(await file.arrayBuffer());
  return { path, size: file.size, read };
}

export const picked = (files: Iterable<File>) =>
  [...files].map((file) => offer(file, file.webkitRelativePath || file.name));

/** It must be called during the drop, after which the browser withdraws the items. */
export async function dropped(transfer: DataTransfer): Promise<Offered[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return picked(transfer.files);
  const offered: Offered[] = [];
  for (const entry of entries) {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      offered.push(offer(file, entry.fullPath.slice(1)));
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const readMore = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await readMore(); batch.length; batch = await readMore()) {
      entries.push(...batch.filter(({ name }) => !isClutter(name)));
      if (entries.length > MOST_LOOKED_AT) throw tooMany();
    }
  }
  return offered;
}

async function unpacked(file: Offered): Promise<Offered[]> {
  if (suffixOf(file.path) !== ".zip" || file.path.includes("/")) return [file];
  if (file.size > MOST_BYTES) throw refusal(`the zip ${file.path} is over ${sizeOf(MOST_BYTES)}`, FEWER);
  return entriesOf(file.path, await file.read());
}

/** It refuses the whole if any of our kind cannot be taken, since the others may need that one. */
export async function readOffered(offered: Offered[]): Promise<{ contents: Contents; skipped: string[] }> {
  const all: Offered[] = [];
  for (const file of offered) all.push(...(await unpacked(file)).slice(0, MOST_LOOKED_AT + 1));
  if (all.length > MOST_LOOKED_AT) throw tooMany();
  const seen = all.filter(({ path }) => !path.split("/").some(isClutter));
  const wanted = seen.filter(({ path }) => isOurKind(path));
  const skipped = seen.map(({ path }) => path).filter((path) => !isOurKind(path));
  if (!wanted.length) throw refusal(`Dicewright cannot open ${listed(skipped) || "an empty folder"}`, KINDS);
  checkBounds(wanted);
  const contents = new Map<string, Uint8Array>();
  for (const { path, read } of wanted) {
    const others = [...contents.keys()].filter((other) => ownerOf(other) !== ownerOf(path));
    if (contents.has(path) || takenBy(others)(ownerOf(path))) {
      throw refusal(`two of these files are called ${listed([path])}`, "Open them one at a time.");
    }
    contents.set(path, await read());
    await new Promise((breathe) => setTimeout(breathe));
  }
  return { contents, skipped };
}

function checkBounds(wanted: Offered[]): void {
  if (wanted.length > MOST_FILES) throw tooMany();
  for (const { path, size } of wanted) {
    const name = listed([path]);
    if (!isSafe(path)) {
      throw refusal(`the name ${name} leads out of its folder, or is not a usable name`, "Nothing was opened.");
    }
    if (size > MOST_FILE_BYTES && !isHistory(path)) {
      throw refusal(
        `the file ${name} is over ${sizeOf(MOST_FILE_BYTES)}`,
        "No ruleset, game or table can be so large.",
      );
    }
  }
  if (wanted.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) {
    throw refusal(`these files come to over ${sizeOf(MOST_BYTES)}`, FEWER);
  }
}
