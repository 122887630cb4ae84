/** The session that is shown, and those that still have changes to land, such as the ones that an earlier page left. */

import { replica } from "../store/files";
import { visit } from "../store/visit";
import { Session } from "./Session";
import { unlandedAt, unlandedKeys } from "./unlanded";

let sessions: Session[] = [];

function sessionOf(rules: string): Session {
  const session = sessions.find((each) => each.rules === rules) ?? new Session(rules);
  if (!sessions.includes(session)) sessions.push(session);
  return session;
}

/** Any other that has nothing left to do is over. */
export function openSession(rules: string): Session {
  sessions = sessions.filter((each) => each.rules === rules || each.pending.peek().length);
  return sessionOf(rules);
}

/** Lands the changes that were still being checked when a page was closed. */
export async function resumeChanges(): Promise<void> {
  if (visit) return;
  await replica.sync();
  for (const key of unlandedKeys()) {
    const unlanded = unlandedAt(key);
    if (unlanded) sessionOf(unlanded.rules).resume(unlanded.change, key);
  }
}
