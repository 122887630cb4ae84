/** What the table remembers of how it is used. */

import { kept, oneOf } from "../store/kept";
import type { ActionForm } from "./calls";

const MOST_REMEMBERED = 24;
const MOST_OFFERED = 6;

export const realDice = kept("table.real-dice", oneOf(false, true));

/** The names of actions, in any game, latest first. */
const recentNames = kept("table.recent", (stored) =>
  Array.isArray(stored) ? stored.filter((name) => typeof name === "string").slice(0, MOST_REMEMBERED) : [],
);

/** An expression counts for the action that it starts with, whether it was typed or came from a form. */
export function notePlayed(expression: string, actions: ActionForm[]): void {
  const name = actions.find((action) => expression.startsWith(`${action.name}(`))?.name;
  if (!name) return;
  recentNames.value = [name, ...recentNames.peek().filter((each) => each !== name)].slice(0, MOST_REMEMBERED);
}

export function recentAmong(actions: ActionForm[]): ActionForm[] {
  return recentNames.value.flatMap((name) => actions.filter((action) => action.name === name)).slice(0, MOST_OFFERED);
}
