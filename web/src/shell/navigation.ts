/** Where the user is. A screen sends them to another by setting these. */

import { kept, oneOf, textOrNull } from "../store/kept";

export const screen = kept("screen", oneOf("odds", "rules", "table"), { shared: true });

/** What the Rules screen shows: a bundled name, or the path of any text file. */
export const openRules = kept("rules", textOrNull, { shared: true });

/** The path of the game at the table. */
export const openGame = kept("game", textOrNull, { shared: true });
