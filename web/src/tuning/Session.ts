/** The grids of the rules that are open, and the changes that wait their turn. */

import { batch, computed, signal } from "@preact/signals";
import { problem, problemsOf, Refusal } from "../engine/failures";
import { quick } from "../engine/lanes";
import type { Problem } from "../engine/messages";
import { isBundled } from "../rules/names";
import { areEqual, fromBase64Url } from "../store/bytes";
import { exclusively, files, freePath, writeFiles } from "../store/files";
import type { Contents } from "../store/paths";
import { announce } from "../ui/Notices";
import { isAbout } from "./grids";
import { type Change, carryOut, NAME, RANGE, readGrids, type ShownRules } from "./types";

export interface Refused {
  change: Change;
  problems: Problem[];
}

export const MILLISECONDS_OF_CALM = 700;
const MOST_TRIES = 20;
const MOST_UNDONE = 50;

const MOVED = problem("changed", "these rows had changed meanwhile", "Check the row, and try again.");

/** A row without a name is known only by its place. */
const goesByPlace = (change: Change) => "label" in change && !change.label && change.section !== "options";

/** Whether a change leaves an earlier refusal with nothing to say, or with no row to stand at. */
function supersedes(later: Change, refused: Change): boolean {
  if (!isAbout(later, refused)) return false;
  return later.kind !== "set" || refused.kind !== "set" || later.row === refused.row;
}

function rowsFor(change: Change, shown?: ShownRules): string {
  const grid = shown?.grids.find((each) => isAbout(change, each));
  return JSON.stringify(grid?.rows.map(({ cells }) => cells));
}

/** Then only the later need be checked. A name or a range is left out, since its change reaches other cells. */
function isSameCell(a: Change, b: Change): boolean {
  if (a.kind !== "set" || b.kind !== "set" || a.column === NAME || a.column === RANGE) return false;
  return (["section", "name", "row", "column"] as const).every((key) => a[key] === b[key]);
}

function areAlike(paths: string[], some: Contents, others: Contents): boolean {
  return paths.every((path) => some.get(path) === others.get(path) || areEqual(some.get(path), others.get(path)));
}

async function pauseInTyping(): Promise<void> {
  let last: Contents;
  do {
    last = files.peek();
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_OF_CALM));
  } while (last !== files.peek());
}

/** It outlasts the step from a bundled game to its house rule, so that nothing on the screen is lost. */
export class Session {
  /** The last grids that could be read, and the files that they were read from. */
  readonly read = signal<{ shown: ShownRules; from: Contents } | null>(null);
  readonly mistakes = signal<Problem[]>([]);
  readonly pending = signal<Change[]>([]);
  readonly refused = signal<Refused[]>([]);
  private readonly made = signal<{ paths: string[]; before: Contents; after: Contents }[]>([]);
  /** The files when the rules could first be read. */
  opened: Contents | null = null;
  onWritten = (_path: string) => {};
  private turn: Promise<unknown> = Promise.resolve();

  readonly isCurrent = computed(() => {
    const read = this.read.value;
    return read !== null && areAlike(read.shown.files, read.from, files.value);
  });

  readonly canUndo = computed(() => {
    const last = this.made.value.at(-1);
    return last !== undefined && !this.pending.value.length && areAlike(last.paths, last.after, files.value);
  });

  constructor(public rules: string) {}

  async refresh(signal: AbortSignal): Promise<void> {
    const from = files.peek();
    try {
      this.showRetyped(await quick.call(readGrids, { rules: this.rules }, { signal }), from);
    } catch (error) {
      if (!signal.aborted) this.mistakes.value = problemsOf(error);
    }
  }

  /** Resolves to why the change was refused, or to nothing once it has landed. */
  ask(change: Change): Promise<Problem[]> {
    const waiting = this.pending.peek();
    const isOutdone = waiting.length > 1 && isSameCell(waiting[waiting.length - 1], change);
    this.pending.value = [...(isOutdone ? waiting.slice(0, -1) : waiting), change];
    this.refused.value = this.refused.peek().filter((each) => !supersedes(change, each.change));
    const outcome = this.turn.then(() => (this.pending.peek().includes(change) ? this.settle(change) : []));
    this.turn = outcome;
    return outcome;
  }

  dismiss(refusal: Refused): void {
    this.refused.value = this.refused.peek().filter((each) => each !== refusal);
  }

  undo(): void {
    const last = this.made.peek().at(-1);
    if (!last || !this.canUndo.peek()) return;
    this.made.value = this.made.peek().slice(0, -1);
    writeFiles(last.paths.map((path) => [path, last.before.get(path) ?? null]));
    announce("The last change is undone.");
  }

  private show(shown: ShownRules, from: Contents): void {
    this.opened ??= from;
    batch(() => {
      this.read.value = { shown, from };
      this.mistakes.value = [];
    });
  }

  private async settle(change: Change): Promise<Problem[]> {
    try {
      for (let tries = 0; tries < MOST_TRIES; tries++) {
        if (await exclusively(() => this.land(change))) return [];
        await pauseInTyping();
      }
      throw new Refusal([problem("cannot-save", "the text kept changing meanwhile", "Make this change again.")]);
    } catch (error) {
      const problems = problemsOf(error);
      this.refuse((each) => each === change, problems);
      // Later changes took this one to have moved their rows.
      if (change.kind === "remove") this.refuse((later) => goesByPlace(later) && isAbout(later, change), [MOVED]);
      return problems;
    }
  }

  private refuse(isRefused: (change: Change) => boolean, problems: Problem[]): void {
    const refusals = this.pending.peek().flatMap((change) => (isRefused(change) ? [{ change, problems }] : []));
    batch(() => {
      this.pending.value = this.pending.peek().filter((change) => !isRefused(change));
      this.refused.value = [...this.refused.peek(), ...refusals];
    });
  }

  /** Where the text has changed a grid, a place may now be another row's, for a refusal or a change that waits. */
  private showRetyped(shown: ShownRules, from: Contents): void {
    const seen = this.read.peek()?.shown;
    const hasMoved = (change: Change) => rowsFor(change, seen) !== rowsFor(change, shown);
    this.refused.value = this.refused.peek().filter(({ change }) => !hasMoved(change));
    this.refuse((change) => goesByPlace(change) && hasMoved(change), [MOVED]);
    this.show(shown, from);
  }

  /** False if a file was typed in while the change was checked. Then nothing is written. */
  private async land(asked: Change): Promise<boolean> {
    const [rules, before] = [this.rules, files.peek()];
    if (!this.isCurrent.peek()) this.showRetyped(await quick.call(readGrids, { rules }), before);
    if (!this.pending.peek().includes(asked)) return true;
    if (!this.isCurrent.peek()) return false;
    const path = isBundled(rules) ? freePath(`${rules}-house-rule.yaml`) : rules;
    const tuned = await quick.call(carryOut, { rules, path, asked });
    const paths = Object.keys(tuned.files);
    if (!areAlike([...paths, ...tuned.shown.files], before, files.peek())) return false;
    batch(() => {
      writeFiles(paths.map((each) => [each, fromBase64Url(tuned.files[each])]));
      this.show(tuned.shown, files.peek());
      this.pending.value = this.pending.peek().filter((each) => each !== asked);
      if (paths.length && path === rules) {
        this.made.value = [...this.made.peek(), { paths, before, after: files.peek() }].slice(-MOST_UNDONE);
      } else if (paths.length) {
        this.rules = path;
        this.onWritten(path);
        announce(`Your change is in a new house rule, ${path}.`);
      }
    });
    return true;
  }
}
