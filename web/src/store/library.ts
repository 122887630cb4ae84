/** The rulesets and games that there are to choose from. */

import { computed, effect, signal } from "@preact/signals";
import { problemsOf } from "../engine/failures";
import type { Remote } from "../engine/lane";
import { quick } from "../engine/lanes";
import { files } from "./files";

/** `name` is a bundled name or a path. */
export interface Listed {
  name: string;
  title: string;
  role: "ruleset" | "game";
  bundled: boolean;
}

export const listOwn: Remote<Record<string, never>, Listed[]> = "library.own";
const own = signal<Listed[]>([]);

export const library = computed(() => [...own.value.filter(({ name }) => files.value.has(name)), ...BUNDLED_RULESETS]);

effect(() => {
  if (!files.value.size) return;
  const run = new AbortController();
  const update = (found: Listed[]) => {
    if (JSON.stringify(found) !== JSON.stringify(own.peek())) own.value = found;
  };
  quick.call(listOwn, {}, { signal: run.signal }).then(update, problemsOf);
  return () => run.abort();
});
