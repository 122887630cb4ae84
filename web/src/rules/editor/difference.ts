/** Small edits that turn one text into another: a patience diff of the lines, and each hunk without its common ends. */

export interface Replacement {
  from: number;
  to: number;
  insert: string;
}

/** Where each line starts, or -1 for one that is there twice. */
function startsOfLines(text: string): Map<string, number> {
  const starts = new Map<string, number>();
  for (const { 0: line, index } of text.matchAll(/[^\n]*\n/g)) starts.set(line, starts.has(line) ? -1 : index);
  return starts;
}

interface Anchor {
  old: number;
  fresh: number;
  length: number;
  previous?: Anchor;
}

/** The longest run of lines that each text has once, and both have in the same order. */
function anchors(old: string, fresh: string): Anchor[] {
  const inFresh = startsOfLines(fresh);
  const piles: Anchor[] = [];
  for (const [line, start] of startsOfLines(old)) {
    const there = inFresh.get(line) ?? -1;
    if (start < 0 || there < 0) continue;
    let [low, high] = [0, piles.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (piles[middle].fresh < there) low = middle + 1;
      else high = middle;
    }
    piles[low] = { old: start, fresh: there, length: line.length, previous: piles[low - 1] };
  }
  const run: Anchor[] = [];
  for (let anchor = piles.at(-1); anchor; anchor = anchor.previous) run.push(anchor);
  return run.reverse();
}

const isSecondHalf = (text: string, index: number) => (text.charCodeAt(index) & 0xfc00) === 0xdc00;

function trimmed(start: number, old: string, fresh: string): Replacement {
  const most = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === fresh[head]) head++;
  if (head && isSecondHalf(old, head)) head--;
  while (tail < most - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  if (isSecondHalf(old, old.length - tail)) tail--;
  return { from: start + head, to: start + old.length - tail, insert: fresh.slice(head, fresh.length - tail) };
}

export function difference(old: string, fresh: string): Replacement[] {
  const found: Replacement[] = [];
  let [oldDone, freshDone] = [0, 0];
  for (const anchor of [...anchors(old, fresh), { old: old.length, fresh: fresh.length, length: 0 }]) {
    const [removed, added] = [old.slice(oldDone, anchor.old), fresh.slice(freshDone, anchor.fresh)];
    if (removed !== added) found.push(trimmed(oldDone, removed, added));
    [oldDone, freshDone] = [anchor.old + anchor.length, anchor.fresh + anchor.length];
  }
  return found;
}
