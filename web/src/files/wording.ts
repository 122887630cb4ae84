import { problem, Refusal } from "../engine/failures";

const MOST_NAMED = 4;
const LONGEST_NAME = 80;

export const refusal = (message: string, hint: string) => new Refusal([problem("file", message, hint)]);

export function listed(names: string[]): string {
  const shown = names.slice(0, MOST_NAMED).map((name) => name.replace(/\p{C}/gu, "?").slice(0, LONGEST_NAME));
  if (names.length > MOST_NAMED) shown.push(`${names.length - MOST_NAMED} more`);
  return new Intl.ListFormat("en-GB").format(shown);
}

export function sizeOf(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}
