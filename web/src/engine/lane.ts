/** One worker with its queue. Python cannot be interrupted on a static host, so to stop a call is to replace it. */

import { signal } from "@preact/signals";
import { files, writeFiles } from "../store/files";
import { problem, Refusal } from "./failures";
import type { Changes, Outcome, Reply, Request } from "./messages";

/** A `@remote` function of dicewright/browser, as `module.function`, with its types. */
export type Remote<Arguments, Result, Report = never> = string & { types?: [Arguments, Result, Report] };

export interface CallOptions<Report> {
  /** An aborted call rejects at once, and whatever it wrote is dropped. */
  signal?: AbortSignal;
  onReport?: (report: Report) => void;
}

interface Job extends CallOptions<unknown> {
  name: string;
  arguments: string;
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
}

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

  /** `patience` is how many milliseconds an aborted call may go on before its worker is replaced. */
  constructor(private readonly patience: number) {}

  start(): void {
    if (this.worker) return;
    this.state.value = "starting";
    this.sent = { files: new Map(), compiled: new Map() };
    this.worker = new Worker(new URL(WORKER_SCRIPT, import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    this.worker.onerror = (event) => this.receive({ type: "broken", reason: event.message });
  }

  /** Runs on the files as they are when its turn comes. It rejects with a `Refusal` if the input is at fault. */
  call<Arguments, Result, Report>(
    name: Remote<Arguments, Result, Report>,
    given: NoInfer<Arguments>,
    options: CallOptions<NoInfer<Report>> = {},
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      options.signal?.throwIfAborted();
      const job = { ...options, name, arguments: JSON.stringify(given), resolve, reject } as Job;
      options.signal?.addEventListener("abort", () => this.abort(job), { once: true });
      this.waiting.push(job);
      this.advance();
    });
  }

  private advance(): void {
    if (this.waiting.length) this.start();
    const job = this.state.peek() === "idle" && this.waiting.shift();
    if (!job) return;
    this.running = job;
    this.state.value = "busy";
    this.worker?.postMessage({
      name: job.name,
      arguments: job.arguments,
      files: catchUp(this.sent.files, files.peek()),
      compiled: catchUp(this.sent.compiled, compiled),
    } satisfies Request);
  }

  private abort(job: Job): void {
    job.reject(job.signal?.reason);
    this.waiting = this.waiting.filter((each) => each !== job);
    if (this.running !== job) return;
    setTimeout(() => {
      if (this.running !== job) return;
      this.stop();
      this.start();
    }, this.patience);
  }

  private stop(): void {
    this.worker?.terminate();
    this.worker = this.running = null;
    this.state.value = "off";
  }

  private receive(reply: Reply): void {
    const job = this.running;
    if (reply.type === "report") {
      if (!job?.signal?.aborted) job?.onReport?.(JSON.parse(reply.data));
      return;
    }
    if (reply.type === "broken") {
      this.fail(reply.reason);
    } else {
      this.running = null;
      if (job && reply.type === "answer") this.finish(job, reply);
      this.state.value = "idle";
    }
    this.advance();
  }

  private finish(job: Job, reply: Reply & { type: "answer" }): void {
    apply(this.sent.files, reply.written);
    apply(this.sent.compiled, reply.compiled);
    apply(compiled, reply.compiled);
    for (const key of [...compiled.keys()].slice(0, -MOST_COMPILED)) compiled.delete(key);
    if (job.signal?.aborted) return;
    if (reply.written.length) writeFiles(reply.written);
    const outcome: Outcome<unknown> = JSON.parse(reply.outcome);
    if ("result" in outcome) job.resolve(outcome.result);
    else job.reject("problems" in outcome ? new Refusal(outcome.problems) : new Error(outcome.crash));
  }

  /** A worker that dies in a call costs only that call. One that cannot start fails all that wait for it. */
  private fail(reason: string): void {
    console.warn(reason);
    const [jobs, trouble] = this.running
      ? [[this.running], problem("limit", "this is too much for the browser", "Try something smaller.")]
      : [this.waiting.splice(0), problem("engine", "Dicewright could not start", "Check your connection, and reload.")];
    this.stop();
    for (const job of jobs) job.reject(new Refusal([trouble]));
  }
}
