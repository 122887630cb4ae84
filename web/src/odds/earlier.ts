/** The user's own questions that an example, or a link's copy, took the place of. They can be brought back. */

import { signal } from "@preact/signals";
import { kept, remember, remembered } from "../store/kept";
import { visit } from "../store/visit";
import examples from "./examples.json";
import { ASKED_KEY, asked } from "./inquiry";
import { type Asked, inquiryOf, isBlank, readAsked } from "./shape";

const KEY = "odds.earlier";
const MOST = 30;

const readEarlier = (stored: unknown) => (Array.isArray(stored) ? stored.slice(0, MOST).map(readAsked) : []);
const identityOf = (given: Asked) => JSON.stringify(inquiryOf(given));
const EXAMPLES = new Set([undefined, ...examples.inquiries].map(readAsked).map(identityOf));

/** The latest is first. */
export const earlier = visit ? signal<Asked[]>([]) : kept(KEY, readEarlier);

export const isOwn = (given: Asked) => !isBlank(given) && !EXAMPLES.has(identityOf(given));

const without = (list: Asked[], unwanted: Asked) => list.filter((each) => identityOf(each) !== identityOf(unwanted));
const adding = (list: Asked[], given: Asked) => (isOwn(given) ? [given, ...without(list, given)].slice(0, MOST) : list);

/** Another tab may have added to them. */
function current(): Asked[] {
  const [stored] = visit ? [] : remembered(KEY);
  return stored ? readEarlier(stored) : earlier.peek();
}

export function forget(unwanted: Asked): void {
  earlier.value = without(current(), unwanted);
}

export function switchTo(next: Asked): void {
  earlier.value = without(adding(current(), asked.peek()), next);
  asked.value = next;
}

/** For a visit whose question is about to become the user's. It tells whether they had another of their own. */
export function setOwnAside(): boolean {
  const own = without(remembered(ASKED_KEY).map(readAsked), asked.peek()).filter(isOwn);
  remember(KEY, own.reduce(adding, readEarlier(remembered(KEY)[0])), false);
  return own.length > 0;
}
