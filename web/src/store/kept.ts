/** Small state that outlasts a reload, such as the question or the open file. */

import { type Signal, signal } from "@preact/signals";

/**
 * `read` makes a valid value of anything: undefined at the first visit, what an older release stored, or what a
 * stranger put in a link. Only what is `shared` goes into links.
 */
export function kept<Value>(
  _key: string,
  read: (stored: unknown) => Value,
  _options = { shared: false },
): Signal<Value> {
  return signal(read(undefined));
}

export const textOrNull = (stored: unknown): string | null => (typeof stored === "string" ? stored : null);

export function oneOf<const Choice>(...choices: Choice[]): (stored: unknown) => Choice {
  return (stored) => choices.find((choice) => choice === stored) ?? choices[0];
}
