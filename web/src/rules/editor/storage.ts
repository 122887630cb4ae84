/** Between a file's bytes and the editor's lines. What an edit does not touch keeps its bytes. */

import { type ChangeSet, Text } from "@codemirror/state";
import type { StoredText } from "./calls";

/** A file's lines, and all else that is needed to write it again. `ends` has the end of each line but the last. */
export interface FileText {
  doc: Text;
  ends: string[];
  encoding: string;
  marked: boolean;
}

const MARK = "\ufeff";
const LINE_END = /\r\n?|\n/g;
const LATIN_1 = String.fromCharCode(...Array(256).keys());
/** The character of each byte. Five bytes have none. */
const CP1252 = `${LATIN_1.slice(0, 128)}€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ${LATIN_1.slice(160)}`;

export function split({ text, encoding, marked }: StoredText): FileText {
  return { doc: Text.of(text.split(LINE_END)), ends: text.match(LINE_END) ?? [], encoding, marked };
}

function asUtf8(bytes: Uint8Array): string | null {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** UTF-8 is read at once. Python says what any other encoding is. */
export function readPlain(bytes: Uint8Array | undefined): FileText | null {
  const text = bytes ? asUtf8(bytes) : null;
  if (text === null || text.includes("\0")) return null;
  const marked = text.startsWith(MARK);
  return split({ text: marked ? text.slice(1) : text, encoding: "utf-8", marked });
}

/** A new line ends as the one that it was made in. A text that has outgrown cp1252 becomes UTF-8. */
export function changed(before: FileText, changes: ChangeSet): FileText {
  const pieces: string[][] = [];
  let kept = 0;
  changes.iterChanges((from, to, _from, _to, inserted) => {
    const line = before.doc.lineAt(from).number - 1;
    const usual = before.ends[line] ?? before.ends.at(-1) ?? "\n";
    pieces.push(before.ends.slice(kept, line), Array(inserted.lines - 1).fill(usual));
    kept = before.doc.lineAt(to).number - 1;
  });
  const after = { ...before, doc: changes.apply(before.doc), ends: [...pieces, before.ends.slice(kept)].flat() };
  return after.encoding === "cp1252" && !fitsCp1252(after.doc.toString()) ? { ...after, encoding: "utf-8" } : after;
}

export function toBytes({ doc, ends, encoding, marked }: FileText): Uint8Array {
  const lines = doc.toJSON();
  const wouldJoin = (line: number) => ends[line] === "\n" && !lines[line] && ends[line - 1] === "\r";
  const body = lines.map((text, line) => text + (wouldJoin(line) ? "\r\n" : (ends[line] ?? ""))).join("");
  const text = marked || body.startsWith(MARK) ? MARK + body : body;
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  return encoding === "cp1252" ? inCp1252(text) : inWideUnits(text.toWellFormed(), encoding);
}

const inCp1252 = (text: string) => Uint8Array.from(text, (character) => CP1252.indexOf(character));

/** It must not read back as UTF-8 either, which would be other letters. */
function fitsCp1252(text: string): boolean {
  const fits = (character: string) => CP1252.includes(character);
  return [...new Set(text)].every(fits) && (asUtf8(inCp1252(text)) ?? text) === text;
}

function inWideUnits(text: string, encoding: string): Uint8Array {
  const [width, littleEndian] = [encoding.startsWith("utf-16") ? 2 : 4, encoding.endsWith("le")];
  const units = width === 2 ? text.split("") : [...text];
  const data = new DataView(new ArrayBuffer(units.length * width));
  for (const [index, unit] of units.entries()) {
    data[width === 2 ? "setUint16" : "setUint32"](index * width, unit.codePointAt(0) ?? 0, littleEndian);
  }
  return new Uint8Array(data.buffer);
}
