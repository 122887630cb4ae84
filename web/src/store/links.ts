/** Writes and reads a link's fragment. The format is in docs/links.md, and must be read by every later release. */

import { gzipSync } from "fflate";
import { crc32, fromBase64Url, inflateWithin, joined, toBase64Url } from "./bytes";
import { type Contents, isOurKind, isSafe, ownerOf, takenBy } from "./paths";

export interface Link {
  state: ReadonlyMap<string, unknown>;
  files: Contents;
}

export type LinkFault = "damaged" | "oversized" | "newer" | "unsafe";

const FORMAT = 1;
const LONGEST_READ = 1_000_000;
const LONGEST_WRITTEN = 60_000; // what every browser takes
const MOST_BYTES = 5_000_000;
const MOST_HEAD_BYTES = 200_000;
const MOST_FILES = 100;
const [GZIP_HEADER, GZIP_TRAILER] = [10, 8];
const NEWLINE = 10;

export const isLink = (fragment: string) => /^#v\d/.test(fragment);

/** It gives only a link that opens. */
export function writeLink({ state, files }: Link): { fragment: string } | { fault: LinkFault } {
  const head = { state: Object.fromEntries(state), files: [...files].map(([path, data]) => [path, data.length]) };
  const body = joined([new TextEncoder().encode(`${JSON.stringify(head)}\n`), ...files.values()]);
  if (body.length > MOST_BYTES) return { fault: "oversized" };
  const fragment = `#v${FORMAT}.${toBase64Url(gzipSync(body, { level: 9, mtime: 0 }))}`;
  const read = fragment.length > LONGEST_WRITTEN ? "oversized" : readLink(fragment);
  return typeof read === "string" ? { fault: read } : { fragment };
}

export function readLink(fragment: string): Link | LinkFault {
  if (fragment.length > LONGEST_READ) return "oversized";
  const [, format, encoded] = /^#v(\d+)\.?([\w-]*)/.exec(fragment) ?? []; // a sentence's full stop may follow
  if (Number(format) !== FORMAT) return Number(format) > FORMAT ? "newer" : "damaged";
  try {
    const packed = fromBase64Url(encoded);
    const body = inflateWithin(packed.subarray(GZIP_HEADER, -GZIP_TRAILER), MOST_BYTES);
    if (!body) return "oversized";
    const checksum = new DataView(packed.buffer).getUint32(packed.length - GZIP_TRAILER, true);
    return checksum === crc32(body) ? readBody(body) : "damaged";
  } catch {
    return "damaged";
  }
}

function readBody(body: Uint8Array): Link | LinkFault {
  let at = body.indexOf(NEWLINE) + 1;
  if (at > MOST_HEAD_BYTES) return "oversized";
  const head = JSON.parse(new TextDecoder().decode(body.subarray(0, at)));
  if (Array.isArray(head.state) || typeof head.state !== "object" || !Array.isArray(head.files)) {
    return "damaged";
  }
  if (head.files.length > MOST_FILES) return "oversized";
  const files = new Map<string, Uint8Array>();
  for (const [path, length] of head.files) {
    if (typeof path !== "string" || !Number.isInteger(length) || length < 0 || files.has(path)) return "damaged";
    const others = [...files.keys()].filter((other) => ownerOf(other) !== ownerOf(path));
    if (!isSafe(path) || !isOurKind(path) || takenBy(others)(ownerOf(path))) return "unsafe";
    files.set(path, body.slice(at, at + length));
    at += length;
  }
  return at === body.length ? { state: new Map(Object.entries(head.state)), files } : "damaged";
}
