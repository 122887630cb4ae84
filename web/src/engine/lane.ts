/** One worker with its queue. Python cannot be interrupted on a static host, so to stop a call is to replace it. */

import { signal } from "@preact/signals";
import { files, writeFiles } from "../store/files";
import { callFailure, problem, Refusal, startFailure } from "./failures";
import type { Breakdown, Changes, Outcome, Reply, Request } from "./messages";

/** A `@remote` function of dicewright/browser, as `module.function`, with its types. */
export type Remote<Arguments, Result, Report = never> = string & { types?: [Arguments, Result, Report] };

export interface CallOptions<Report> {
  /** An aborted call rejects at once, and whatever it wrote is dropped. */
  signal?: AbortSignal;
  onReport?: (report: Report) => void;
  /** It is likely to end soon. So once it is aborted, it may go on for as long as a new worker would take to start. */
  isShort?: boolean;
  /** Nobody waits for it. Other calls go first, and if one has to cut it off it is run again afterwards. */
  givesWay?: boolean;
}

interface Job extends CallOptions<unknown> {
  name: string;
  arguments: string;
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
  /** The files that it was last run on. */
  basis?: ReadonlyMap<string, Uint8Array>;
  runs: number;
  isInTheWay?: boolean;
}

/** In milliseconds, how long a call may go on before its worker is replaced. */
interface Patience {
  afterAbort: number;
  withoutReport: number;
}

const MOST_RUNS = 4;
/** WebAssembly never gives memory back, so a worker that has taken more is replaced between calls. */
const MOST_BYTES = 600e6;
const TICK = 100;
const LONGEST_START = 10_000;
const MOST_COMPILED = 8;
/** The rulesets that any worker has checked, so that the others need not. */
const compiled = new Map<string, Uint8Array>();

/** What `sent` lacks of `now`. It is brought up to date. */
function catchUp(sent: Map<string, Uint8Array>, now: ReadonlyMap<string, Uint8Array>): Changes {
  const changes: Changes = [...now].filter(([name, data]) => sent.get(name) !== data);
  for (const name of sent.keys()) if (!now.has(name)) changes.push([name, null]);
  apply(sent, changes);
  return changes;
}

function apply(contents: Map<string, Uint8Array>, changes: Changes): void {
  for (const [name, data] of changes) {
    contents.delete(name);
    if (data) contents.set(name, data);
  }
}

export class Lane {
  readonly state = signal<"off" | "starting" | "idle" | "busy">("off");
  private worker: Worker | null = null;
  private running: Job | null = null;
  private waiting: Job[] = [];
  private sent = { files: new Map<string, Uint8Array>(), compiled: new Map<string, Uint8Array>() };
  private watchdog: ReturnType<typeof setInterval> | undefined;
  private timeLeft = 0;
  private startedAt = 0;
  private timeToStart = 0;

  constructor(private readonly patience: Patience) {}

  start(): void {
    if (this.worker) return;
    const worker = new Worker(new URL(WORKER_SCRIPT, import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => worker === this.worker && this.receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      const breakdown = !event.message ? "download" : event.message.includes("SyntaxError") ? "browser" : "unknown";
      if (worker === this.worker) this.fail(breakdown, event.message ?? "The worker's script did not load");
    };
    this.worker = worker;
    this.startedAt = performance.now();
    this.sent = { files: new Map(), compiled: new Map() };
    this.state.value = "starting";
  }

  /**
   * Runs on the files as they are when its turn comes. If it writes a file that the page has changed since, it is run
   * again. It rejects with a `Refusal` if the input is at fault.
   */
  call<Arguments, Result, Report>(
    name: Remote<Arguments, Result, Report>,
    given: NoInfer<Arguments>,
    options: CallOptions<NoInfer<Report>> = {},
  ): Promise<Result> {
    let abort = () => {};
    return new Promise<Result>((resolve, reject) => {
      options.signal?.throwIfAborted();
      const job = { ...options, name, arguments: JSON.stringify(given), resolve, reject, runs: 0 } as Job;
      abort = () => this.abort(job);
      options.signal?.addEventListener("abort", abort);
      this.waiting.push(job);
      if (this.running?.givesWay && !job.givesWay) {
        this.running.isInTheWay = true;
        this.hurry(this.running);
      }
      this.advance();
    }).finally(() => options.signal?.removeEventListener("abort", abort));
  }

  // Whoever watches `state` or the files may call or abort at once, so each method changes those last.
  private advance(): void {
    if (this.waiting.length) this.start();
    if (this.running || !this.worker || this.state.peek() === "starting") return;
    const job = this.waiting.find(({ givesWay }) => !givesWay) ?? this.waiting.at(0);
    this.waiting = this.waiting.filter((each) => each !== job);
    if (job) this.run(job, this.worker);
    this.state.value = job ? "busy" : "idle";
  }

  private run(job: Job, worker: Worker): void {
    this.running = job;
    job.basis = files.peek();
    job.runs++;
    job.isInTheWay = false;
    worker.postMessage({
      name: job.name,
      arguments: job.arguments,
      files: catchUp(this.sent.files, job.basis),
      compiled: catchUp(this.sent.compiled, compiled),
    } satisfies Request);
    // Ticks are counted, since the clock also runs while a phone or a laptop sleeps.
    this.timeLeft = this.patience.withoutReport;
    this.watchdog = setInterval(() => {
      this.timeLeft -= TICK;
      if (this.timeLeft <= 0) this.fail("silence");
    }, TICK);
  }

  private release(): Job | null {
    const job = this.running;
    this.running = null;
    clearInterval(this.watchdog);
    return job;
  }

  private abort(job: Job): void {
    job.reject(job.signal?.reason);
    this.waiting = this.waiting.filter((each) => each !== job);
    if (this.running === job) this.hurry(job);
  }

  private hurry({ isShort }: Job): void {
    this.timeLeft = Math.min(this.timeLeft, Math.max(this.patience.afterAbort, isShort ? this.timeToStart : 0));
  }

  private receive(reply: Reply): void {
    const job = this.running;
    if (reply.type === "broken") {
      this.fail(reply.breakdown, reply.details);
    } else if (reply.type === "ready") {
      this.timeToStart = Math.min(performance.now() - this.startedAt, LONGEST_START);
      this.state.value = "idle";
      this.advance();
    } else if (job && reply.type === "answer") {
      try {
        this.finish(job, reply);
      } catch (error) {
        job.reject(error);
      }
      this.release();
      if (reply.bytes > MOST_BYTES) this.replaceWorker();
      else this.advance();
    } else if (job && reply.type === "report" && !job.signal?.aborted) {
      if (!job.isInTheWay) this.timeLeft = this.patience.withoutReport;
      job.onReport?.(JSON.parse(reply.data));
    }
  }

  private finish(job: Job, reply: Reply & { type: "answer" }): void {
    apply(this.sent.files, reply.written);
    apply(this.sent.compiled, reply.compiled);
    apply(compiled, reply.compiled);
    for (const key of [...compiled.keys()].slice(0, -MOST_COMPILED)) compiled.delete(key);
    if (job.signal?.aborted) return;
    const [overtaken] = reply.written.find(([path]) => files.peek().get(path) !== job.basis?.get(path)) ?? [];
    if (overtaken !== undefined) {
      const message = `${overtaken} kept changing while this was worked out`;
      if (job.runs === MOST_RUNS) throw new Refusal([problem("engine", message, "Nothing was saved. Try again.")]);
      this.waiting.unshift(job);
      return;
    }
    const outcome: Outcome<unknown> = JSON.parse(reply.outcome);
    if (!("result" in outcome)) throw "problems" in outcome ? new Refusal(outcome.problems) : new Error(outcome.crash);
    // It is settled first: a screen that sees the files change may abort it, but by then it has happened.
    job.resolve(outcome.result);
    if (reply.written.length) writeFiles(reply.written);
  }

  /** A worker that dies in a call costs only that call. One that cannot start fails all that wait for it. */
  private fail(breakdown: Breakdown, details?: string): void {
    if (details) console.warn(details);
    if (this.state.peek() !== "starting") {
      const job = this.release();
      if (job?.isInTheWay && breakdown === "silence" && !job.signal?.aborted) this.waiting.push(job);
      else job?.reject(new Refusal([callFailure(breakdown)]));
      this.replaceWorker();
      return;
    }
    for (const job of this.waiting.splice(0)) job.reject(new Refusal([startFailure(breakdown)]));
    this.dropWorker();
    this.state.value = "off";
  }

  private replaceWorker(): void {
    this.dropWorker();
    this.start();
  }

  private dropWorker(): void {
    this.worker?.terminate();
    this.worker = null;
  }
}
