/** Small JSON values in Web Storage, which can be read and written at once. Where it is refused, nothing is noted. */

/** Sites under different paths of one host share its storage, so every name starts with this. */
export const SITE = `dicewright ${new URL(".", location.href).pathname} `;

type Area = "localStorage" | "sessionStorage";

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function readNote(key: string, area: Area = "localStorage"): unknown {
  return attempt(() => JSON.parse(window[area].getItem(SITE + key) ?? ""));
}

/** Undefined removes it. */
export function writeNote(key: string, value: unknown, area: Area = "localStorage"): void {
  if (value === undefined) attempt(() => window[area].removeItem(SITE + key));
  else attempt(() => window[area].setItem(SITE + key, JSON.stringify(value)));
}

export function noteKeys(prefix: string): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(SITE + prefix)).map((key) => key.slice(SITE.length));
}
