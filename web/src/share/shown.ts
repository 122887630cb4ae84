import { screen } from "../shell/navigation";
import { files } from "../store/files";
import { mapStrings, sharedState } from "../store/kept";

/** The key of each screen's shared value. */
const KEYS = { odds: "odds", rules: "rules", table: "game" };

/** What the other screens hold is none of a link's business. */
export function shownState(): Map<string, unknown> {
  return new Map([...sharedState()].filter(([key]) => key === "screen" || key === KEYS[screen.value]));
}

export function pathsIn(state: Map<string, unknown>): string[] {
  const paths = new Set<string>();
  mapStrings([...state.values()], (text) => files.value.has(text) && paths.add(text));
  return [...paths];
}
