/** The grids of the rules that are open, and the changes that wait their turn. */

import { batch, computed, signal } from "@preact/signals";
import { problem, problemsOf, Refusal } from "../engine/failures";
import { quick, slow } from "../engine/lanes";
import type { Changes, Problem } from "../engine/messages";
import { checkIn, freeLane } from "../rules/checker";
import { typing } from "../rules/editor/calls";
import { isBundled } from "../rules/names";
import { shownRules } from "../rules/shown";
import { openRules, screen } from "../shell/navigation";
import { areEqual, crc32, fromBase64Url } from "../store/bytes";
import { exclusively, files, freePath, writeFiles } from "../store/files";
import type { Contents } from "../store/paths";
import { announce, notify } from "../ui/Notices";
import { sentence } from "../ui/Problems";
import { isAbout, labelOf } from "./grids";
import { type Change, carryOut, NAME, RANGE, readGrids, type ShownRules, type Tuned } from "./types";
import { newKey, recordOf, unlandedAt } from "./unlanded";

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

function rowsFor(change: Change, shown?: ShownRules): number {
  const grid = shown?.grids.find((each) => isAbout(change, each));
  return crc32(new TextEncoder().encode(JSON.stringify(grid?.rows.map(({ cells }) => cells))));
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

/** For when the cell or the dialog that would tell of it is not in view. */
export function tellOfRefusal({ change: { name }, problems }: Refused): void {
  const text = `Your change to ${labelOf(name)} was not made. ${sentence(problems[0].message)}`;
  notify({ key: `refused ${name}`, tone: "warning", text });
}

let turn: Promise<unknown> = Promise.resolve();

/** Resolves once every change that has been made so far has landed or been refused. */
export const changesSettled = () => turn;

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
  /** The record of each change that is pending. */
  private readonly keys = new Map<Change, string>();
  private readonly resumed = new WeakSet<Change>();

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
    try {
      // At first no other worker need have started.
      const lane = this.read.peek() || this.mistakes.peek().length ? await freeLane(signal) : quick;
      const from = files.peek();
      this.showRetyped(await checkIn(lane, lane.call(readGrids, { rules: this.rules }), signal), from);
      typing.start();
    } catch (error) {
      if (!signal.aborted) this.mistakes.value = problemsOf(error);
    }
  }

  /** Resolves to why the change was refused, or to nothing once it has landed. */
  ask(change: Change): Promise<Problem[]> {
    const waiting = this.pending.peek();
    const last = waiting[waiting.length - 1];
    if (waiting.length > 1 && isSameCell(last, change)) writeFiles(this.drop([last]));
    this.refused.value = this.refused.peek().filter((each) => !supersedes(change, each.change));
    const outcome = this.enqueue(change, newKey());
    writeFiles([this.record(change)]);
    return outcome;
  }

  /** Takes up a change that is stored under this key. */
  resume(change: Change, key: string): void {
    if ([...this.keys.values()].includes(key)) return;
    this.resumed.add(change);
    this.enqueue(change, key);
  }

  private enqueue(change: Change, key: string): Promise<Problem[]> {
    this.keys.set(change, key);
    this.pending.value = [...this.pending.peek(), change];
    slow.start(); // for the odds, which come next
    const outcome = turn.then(() => this.settle(change));
    turn = outcome;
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
        if (await this.land(change)) return [];
        await pauseInTyping();
      }
      throw new Refusal([problem("cannot-save", "the text kept changing meanwhile", "Make this change again.")]);
    } catch (error) {
      if (!this.isDue(change)) return [];
      const problems = problemsOf(error);
      this.refuse((each) => each === change, problems);
      // Later changes took this one to have moved their rows.
      if (change.kind === "remove") this.refuse((later) => goesByPlace(later) && isAbout(later, change), [MOVED]);
      return problems;
    }
  }

  private stored(change: Change) {
    return unlandedAt(this.keys.get(change) ?? "");
  }

  private record(change: Change): Changes[number] {
    const rows = goesByPlace(change) ? rowsFor(change, this.read.peek()?.shown) : 0;
    return recordOf(this.keys.get(change) ?? "", { rules: this.rules, change, rows });
  }

  /** They are pending no longer. It gives the deletions of their records. */
  private drop(changes: Change[]): Changes {
    const deletions = changes.map((change) => recordOf(this.keys.get(change) ?? "", null));
    for (const change of changes) this.keys.delete(change);
    this.pending.value = this.pending.peek().filter((change) => !changes.includes(change));
    return deletions;
  }

  /** False if it was outdone or refused, or if another tab has taken it over. */
  private isDue(change: Change): boolean {
    const isDue = this.stored(change)?.rules === this.rules;
    if (!isDue) this.drop([change]);
    return isDue;
  }

  private refuse(isRefused: (change: Change) => boolean, problems: Problem[]): void {
    const changes = this.pending.peek().filter(isRefused);
    if (!changes.length) return;
    const isInView = screen.peek() === "rules" && shownRules.peek() === this.rules;
    for (const change of changes) if (!isInView || this.resumed.has(change)) tellOfRefusal({ change, problems });
    batch(() => {
      writeFiles(this.drop(changes));
      this.refused.value = [...this.refused.peek(), ...changes.map((change) => ({ change, problems }))];
    });
  }

  /** Where the text has changed a grid, a place may now be another row's, for a refusal or a change that waits. */
  private showRetyped(shown: ShownRules, from: Contents): void {
    const seen = this.read.peek()?.shown;
    this.refused.value = this.refused.peek().filter(({ change }) => rowsFor(change, seen) === rowsFor(change, shown));
    const hasMoved = (change: Change) => this.isDue(change) && this.stored(change)?.rows !== rowsFor(change, shown);
    this.refuse((change) => goesByPlace(change) && hasMoved(change), [MOVED]);
    this.show(shown, from);
  }

  /** False if a file was typed in while the change was checked. Then nothing is written. */
  private async land(asked: Change): Promise<boolean> {
    const [rules, before] = [this.rules, files.peek()];
    if (!this.isCurrent.peek()) this.showRetyped(await typing.call(readGrids, { rules }), before);
    if (!this.isDue(asked)) return true;
    if (!this.isCurrent.peek()) return false;
    const path = isBundled(rules) ? freePath(`${rules}-house-rule.yaml`) : rules;
    const tuned = await typing.call(carryOut, { rules, path, asked });
    return exclusively(async () => {
      if (!this.isDue(asked)) return true;
      if (!areAlike([...Object.keys(tuned.files), ...tuned.shown.files], before, files.peek())) return false;
      batch(() => this.write(asked, path, tuned));
      return true;
    });
  }

  private write(asked: Change, path: string, tuned: Tuned): void {
    const [rules, before, paths] = [this.rules, files.peek(), Object.keys(tuned.files)];
    writeFiles([
      ...paths.map((each): Changes[number] => [each, fromBase64Url(tuned.files[each])]),
      ...this.drop([asked]),
    ]);
    this.show(tuned.shown, files.peek());
    if (!paths.length) return;
    const later = this.pending.peek().filter((change) => this.isDue(change));
    this.rules = path;
    // Writes of one task are stored together, so the later changes never refer to the rules as they were.
    writeFiles(later.map((change) => this.record(change)));
    if (path === rules) {
      this.made.value = [...this.made.peek(), { paths, before, after: files.peek() }].slice(-MOST_UNDONE);
      return;
    }
    if (shownRules.peek() === rules) openRules.value = path;
    announce(`Your change is in a new house rule, ${path}.`);
  }
}
