import { computed } from "@preact/signals";
import { openRules } from "../shell/navigation";
import { files } from "../store/files";
import { FIRST_GAME, isBundled } from "./names";

/** What the Rules screen shows, even if the file that was asked for is gone. */
export const shownRules = computed(() => {
  const wanted = openRules.value;
  return wanted && (isBundled(wanted) || files.value.has(wanted)) ? wanted : FIRST_GAME;
});
