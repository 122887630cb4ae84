/**
 * This tab's copy of the stored files: what it last read, under the drafts that it has yet to store. Drafts stay until
 * they are durable, so a database that fails loses nothing while the page is open.
 */

import { batch, type Signal, signal } from "@preact/signals";
import type { Changes } from "../engine/messages";
import { type Draft, disconnect, readAll, type Stored, writeAll } from "./database";
import { SITE } from "./notes";
import { type Contents, freeAmong, historyOf, isRecord, ownerOf } from "./paths";
import { canRescue, draftsLeft, forgetDrafts, leaveDrafts } from "./rescue";

export type Trouble = "refused" | "full" | "stalled" | "outdated";

const TROUBLES: Record<string, Trouble> = {
  QuotaExceededError: "full",
  TimeoutError: "stalled",
  VersionError: "outdated",
};
const STALLED_AFTER = 8000;
const RETRY_AFTER = 3000;
const LOCK_PATIENCE = 30_000;

export class Replica {
  readonly contents = signal<Contents>(new Map());
  readonly records = signal<Contents>(new Map());
  readonly trouble = signal<Trouble | null>(null);
  /** Another tab changed a file first, so this tab's version has gone to `copy`. Null if this tab was deleting it. */
  onCollision: (path: string, copy: string | null) => void = () => {};

  private stored = new Map<string, Stored>();
  private drafts = new Map<string, Draft>();
  private writers = [crypto.getRandomValues(new Uint32Array(2)).join("-")];
  private writes = 0;
  private channel = new BroadcastChannel(SITE);
  private current: Promise<void> = Promise.resolve();
  private next: Promise<void> | null = null;
  private retry: ReturnType<typeof setTimeout> | undefined;
  /** While work reads and then writes, its drafts must name the stamps that it read. */
  private isHeld = false;

  open(): Promise<void> {
    const left = draftsLeft();
    this.writers.push(...left.writers);
    this.drafts = left.drafts;
    this.publish();
    this.channel.onmessage = () => this.sync();
    document.addEventListener("visibilitychange", () => document.hidden || this.sync());
    addEventListener("pagehide", () => leaveDrafts(this.writers, this.drafts));
    return this.sync();
  }

  /** Closing the page now might lose work. */
  get isAtRisk(): boolean {
    return this.drafts.size > 0 && (this.trouble.peek() !== null || !canRescue(this.drafts));
  }

  write(changes: Changes): void {
    for (const [path, data] of changes) this.draft(path, data);
    this.sync();
    this.publish();
  }

  /** Without Web Locks, or behind a tab that never lets go, the stamps still keep both tabs' work. */
  async exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    const release = await lock();
    try {
      await this.syncUnlessTroubled();
      this.isHeld = true;
      return await work();
    } finally {
      this.isHeld = false;
      await this.syncUnlessTroubled();
      release();
    }
  }

  /** Stores the drafts, and reads what other tabs have stored. One runs at a time, and it never rejects. */
  sync(): Promise<void> {
    this.next ??= this.current.then(() => {
      this.next = null;
      this.current = this.exchange();
      return this.current;
    });
    return this.next;
  }

  private syncUnlessTroubled(): Promise<void> {
    const synced = this.sync();
    return new Promise((resolve) => {
      const stop = this.trouble.subscribe((trouble) => trouble && resolve());
      synced.then(resolve).then(stop);
    });
  }

  private async exchange(): Promise<void> {
    clearTimeout(this.retry);
    const watchdog = setTimeout(() => (this.trouble.value ??= "stalled"), STALLED_AFTER);
    const failures: Trouble[] = [];
    const note = (error: Error | null) => failures.push(TROUBLES[error?.name ?? ""] ?? "refused");
    await this.push().catch(note);
    if (!this.isHeld) await this.pull().catch(note);
    clearTimeout(watchdog);
    this.trouble.value = failures[0] ?? null;
    if (failures.length) {
      disconnect();
      this.retry = setTimeout(() => this.sync(), RETRY_AFTER);
    }
  }

  private async push(): Promise<void> {
    if (!this.drafts.size) return;
    const [drafts, stamp] = [[...this.drafts], `${this.writers[0]} ${this.writes++}`];
    const colliding = await writeAll(drafts, stamp, (latest) => this.writers.includes(latest.split(" ")[0]));
    if (colliding.length) {
      for (const path of new Set(colliding.map(ownerOf))) this.stepAside(path);
      return this.push();
    }
    for (const [path, draft] of drafts) {
      this.stored.set(path, { data: draft.data, stamp });
      if (this.drafts.get(path) === draft) this.drafts.delete(path);
    }
    forgetDrafts([this.writers[0], ...this.writers.splice(1)]);
    this.channel.postMessage(null);
  }

  private async pull(): Promise<void> {
    const latest = await readAll(this.stored);
    if (this.isHeld) return;
    // With no tombstone, nobody deleted it: the browser has cleared its storage.
    const isWiped = (path: string) => !latest.has(path) && !this.drafts.has(path) && !isRecord(path);
    const wiped = [...this.stored].filter(([path, { data }]) => data && isWiped(path));
    this.stored = latest;
    if (wiped.length) this.write(wiped.map(([path, { data }]) => [path, data]));
    else this.publish();
  }

  /** A game and its history step aside together. */
  private stepAside(path: string): void {
    const mine = this.contents.peek();
    const copy = mine.has(path) ? freeAmong(mine.keys(), path) : null;
    this.drafts.delete(path);
    this.drafts.delete(historyOf(path));
    if (copy) {
      this.draft(copy, mine.get(path) ?? null);
      this.draft(historyOf(copy), mine.get(historyOf(path)) ?? null);
    }
    this.publish();
    this.onCollision(path, copy);
  }

  private draft(path: string, data: Uint8Array | null): void {
    const earlier = this.drafts.get(path);
    this.drafts.set(path, { data, base: earlier ? earlier.base : this.stored.get(path)?.stamp });
  }

  private publish(): void {
    const [contents, records] = [new Map<string, Uint8Array>(), new Map<string, Uint8Array>()];
    for (const [path, { data }] of new Map<string, Stored | Draft>([...this.stored, ...this.drafts])) {
      if (data) (isRecord(path) ? records : contents).set(path, data);
    }
    batch(() => {
      showIfChanged(this.contents, contents);
      showIfChanged(this.records, records);
    });
  }
}

function showIfChanged(shown: Signal<Contents>, next: Contents): void {
  const last = shown.peek();
  if (next.size !== last.size || [...next].some(([path, data]) => last.get(path) !== data)) shown.value = next;
}

/** Gives the way to release it. */
function lock(): Promise<() => void> {
  return new Promise((granted) => {
    const goWithout = () => granted(() => {});
    if (!navigator.locks) return goWithout();
    const hold = () => new Promise<void>((release) => granted(release));
    navigator.locks.request(SITE, { signal: AbortSignal.timeout(LOCK_PATIENCE) }, hold).catch(goWithout);
  });
}
