/** Reads a zip by its central directory. Unlike fflate's reader, it trusts no stated size, and checks each checksum. */

import { crc32, inflateWithin } from "../store/bytes";
import { refusal } from "./wording";

/** A file that has not been read yet. */
export interface Offered {
  path: string;
  size: number;
  read: () => Promise<Uint8Array>;
}

const [END_MARK, END_BYTES] = [0x06054b50, 22];
const [ENTRY_MARK, ENTRY_BYTES] = [0x02014b50, 46];
const LOCAL_HEADER_BYTES = 30;
const LONGEST_COMMENT = 0xffff;
const [STORED, DEFLATED] = [0, 8];
const ENCRYPTED = 1;
const REMEDY = "Unpack it on your device, and open the files themselves.";

export function entriesOf(name: string, zip: Uint8Array): Offered[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const damaged = () => refusal(`the zip ${name} is damaged or cut off`, "Download it again, or ask for a new copy.");
  function field(at: number, bytes: 2 | 4): number {
    if (at < 0 || at + bytes > zip.length) throw damaged();
    return bytes === 2 ? view.getUint16(at, true) : view.getUint32(at, true);
  }

  async function content(entry: number): Promise<Uint8Array> {
    const [flags, method] = [field(entry + 8, 2), field(entry + 10, 2)];
    const [checksum, packedSize, size, header] = [16, 20, 24, 42].map((offset) => field(entry + offset, 4));
    if (flags & ENCRYPTED) throw refusal(`the zip ${name} has a password`, REMEDY);
    if (method !== STORED && method !== DEFLATED) throw refusal(`the zip ${name} is packed in an unusual way`, REMEDY);
    if (packedSize > 2 * size + 1000) throw damaged();
    const start = header + LOCAL_HEADER_BYTES + field(header + 26, 2) + field(header + 28, 2);
    const packed = zip.slice(start, start + packedSize);
    let data: Uint8Array | null;
    try {
      data = method === STORED ? packed : inflateWithin(packed, size);
    } catch {
      throw damaged();
    }
    if (data?.length !== size || crc32(data) !== checksum) throw damaged();
    return data;
  }

  let end = zip.length - END_BYTES;
  while (field(end, 4) !== END_MARK) if (--end < zip.length - END_BYTES - LONGEST_COMMENT) throw damaged();
  let next = field(end + 16, 4);
  if (next === 0xffffffff) throw refusal(`the zip ${name} is packed in an unusual way`, REMEDY);
  return Array.from({ length: field(end + 10, 2) }, () => {
    const entry = next;
    if (field(entry, 4) !== ENTRY_MARK) throw damaged();
    const nameEnd = entry + ENTRY_BYTES + field(entry + 28, 2);
    next = nameEnd + field(entry + 30, 2) + field(entry + 32, 2);
    const path = new TextDecoder().decode(zip.subarray(entry + ENTRY_BYTES, nameEnd)).replaceAll("\\", "/");
    return { path: path.replace(/^(\.\/)+/, ""), size: field(entry + 24, 4), read: () => content(entry) };
  }).filter(({ path }) => path && !path.endsWith("/"));
}
