/** A change is stored as it is made, and dropped in the very write that lands it. So it lands once, in any tab. */

import type { Changes } from "../engine/messages";
import { newRecord, records } from "../store/files";
import type { Change } from "./types";

/** `rows` is a checksum of the rows that the change's place refers to. */
export interface Unlanded {
  rules: string;
  change: Change;
  rows: number;
}

const FOLDER = "/changes/";

export const newKey = () => newRecord(FOLDER);

export function recordOf(key: string, unlanded: Unlanded | null): Changes[number] {
  return [key, unlanded && new TextEncoder().encode(JSON.stringify(unlanded))];
}

export function unlandedAt(key: string): Unlanded | null {
  const data = records.peek().get(key);
  return data ? JSON.parse(new TextDecoder().decode(data)) : null;
}

/** The earliest first. */
export const unlandedKeys = () => [...records.peek().keys()].filter((key) => key.startsWith(FOLDER)).sort();
