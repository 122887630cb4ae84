import { screen } from "../shell/navigation";
import { files } from "../store/files";
import { mapStrings, sharedState } from "../store/kept";

/** The shared values of each screen, by their keys up to any dot. */
const KEYS = { odds: ["odds"], rules: ["rules", "tuning"], table: ["game", "table"] };

/** What the other screens hold is none of a link's business. */
export function shownState(): Map<string, unknown> {
  const wanted = ["screen", ...KEYS[screen.value]];
  return new Map([...sharedState()].filter(([key]) => wanted.includes(key.split(".")[0])));
}

export function pathsIn(state: Map<string, unknown>): string[] {
  const paths = new Set<string>();
  mapStrings([...state.values()], (text) => files.value.has(text) && paths.add(text));
  return [...paths];
}
