import { Inflate, ZipPassThrough } from "fflate";

export function areEqual(one: Uint8Array | null | undefined, other: Uint8Array | null | undefined): boolean {
  if (!one || !other) return !one && !other;
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

export const totalLength = (parts: Iterable<Uint8Array>) => [...parts].reduce((sum, part) => sum + part.length, 0);

export function joined(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(totalLength(parts));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export function toBase64Url(data: Uint8Array): string {
  const binary = Array.from(data, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64Url(text: string): Uint8Array {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
}

/** fflate checks no checksum as it reads, and gives its own only through a zip's entry. */
export function crc32(data: Uint8Array): number {
  const entry = new ZipPassThrough("");
  entry.ondata = () => {};
  entry.push(data, true);
  return entry.crc >>> 0;
}

const STEP = 4096; // deflate gives at most about 1,000 bytes for one

/** Null as soon as it passes `most` bytes. It throws if the data is damaged. */
export function inflateWithin(deflated: Uint8Array, most: number): Uint8Array | null {
  const parts: Uint8Array[] = [];
  let length = 0;
  const stream = new Inflate((part) => {
    parts.push(part);
    length += part.length;
  });
  for (let at = 0; at < deflated.length; at += STEP) {
    stream.push(deflated.subarray(at, at + STEP), at + STEP >= deflated.length);
    if (length > most) return null;
  }
  return joined(parts);
}
