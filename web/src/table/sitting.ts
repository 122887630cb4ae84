/** One game while it is open at the table: how it stands, and all that changes it. */

import { batch, effect, signal } from "@preact/signals";
import { problemsOf } from "../engine/failures";
import type { Problem } from "../engine/messages";
import { screen } from "../shell/navigation";
import { exclusively, files } from "../store/files";
import { announce } from "../ui/Notices";
import { sentence } from "../ui/Problems";
import {
  type Answer,
  type GivenReply,
  type Move,
  python,
  type TableForms,
  type TableQuestion,
  type TableView,
  type ToldPlay,
} from "./calls";
import { notePlayed, realDice } from "./habits";

/** What stands after the latest play until the next: an undo, a look-up, or trouble. */
export interface Aside {
  lead?: string;
  told?: ToldPlay;
  problems?: Problem[];
}

export interface Asking {
  question: TableQuestion;
  reply: (answer: Answer) => void;
  /** The play is given up, even if its next question is still on the way. */
  cancel: () => void;
}

export interface Played {
  isDone: boolean;
  problems: Problem[];
}

function inWords({ lines, sheets, value }: ToldPlay): string {
  const changes = sheets.map(({ sheet, changes }) => `${sheet}: ${changes.join(", ").replaceAll("→", "to")}`);
  const parts = [...lines.map(({ text }) => text), ...changes, value ?? ""];
  return parts.map((part) => part.replace(/([^.!?])$/, "$1.")).join(" ");
}

export class Sitting {
  /** `sheet` is the one whose values the view has. */
  readonly view = signal<(TableView & { sheet: string | null }) | null>(null);
  readonly forms = signal<TableForms | null>(null);
  /** Why there is no view at all. */
  readonly trouble = signal<Problem[]>([]);
  readonly openSheet = signal<string | null>(null);
  readonly page = signal(0);
  readonly aside = signal<Aside | null>(null);
  readonly asking = signal<Asking | null>(null);
  /** By name, the sheets that the latest play or undo changed, with their summaries from before it if those were in. */
  readonly changed = signal(new Map<string, string[] | null>());
  /** The plays that are being worked out. */
  readonly underWay = signal<AbortController[]>([]);
  private formsKey = "";
  private looking: Promise<void> = Promise.resolve();

  constructor(readonly path: string) {}

  /** Keeps the view up to date while the table is in sight. Gives the way to stop. */
  watch(): () => void {
    const stop = effect(() => {
      if (screen.value !== "table" || !files.value.has(this.path)) return;
      const run = new AbortController();
      this.looking = this.look(this.openSheet.value, this.page.value, run.signal);
      return () => run.abort();
    });
    return () => {
      stop();
      this.asking.peek()?.cancel();
    };
  }

  /** The cards come with their forms, since what a tap on one does depends on those. */
  private async look(sheet: string | null, page: number, signal: AbortSignal): Promise<void> {
    try {
      const view = await python.view({ path: this.path, sheet, page }, signal);
      const isNew = view.forms_key && view.forms_key !== this.formsKey;
      const forms = isNew ? await python.forms({ path: this.path }, signal) : this.forms.peek();
      if (isNew && !this.formsKey) python.warmUp({}).catch(problemsOf);
      if (isNew) this.formsKey = view.forms_key;
      batch(() => {
        if (page && !view.plays.length) this.page.value = 0;
        this.view.value = { ...view, sheet };
        this.forms.value = forms;
        this.trouble.value = [];
      });
    } catch (error) {
      if (!signal.aborted) this.trouble.value = problemsOf(error);
    }
  }

  /** Resolves once the view shows the files as they are. */
  async settled(): Promise<void> {
    for (let awaited: Promise<void> | undefined; awaited !== this.looking; await awaited) awaited = this.looking;
  }

  /** Plays are saved in the order in which they were made. The files are not held while a question waits. */
  async play(move: Move): Promise<Played> {
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    const given = { path: this.path, move, seed, real_dice: realDice.peek() };
    const run = new AbortController();
    const cancel = () => run.abort();
    let replies: GivenReply[] = [];
    try {
      for (;;) {
        const before = this.view.peek();
        const step = await this.workOut(run, () => python.play({ ...given, replies }, run.signal));
        if (step.told) {
          notePlayed(step.told.expression, this.forms.peek()?.actions ?? []);
          const isSaved = step.told.number !== null;
          this.tell(step.told, before, isSaved ? { problems: step.warnings } : { told: step.told });
          return { isDone: true, problems: [] };
        }
        const { question } = step;
        const answer = await new Promise<Answer>((reply, reject) => {
          run.signal.throwIfAborted();
          run.signal.onabort = () => reject(run.signal.reason);
          const other = this.asking.peek();
          if (other?.cancel !== cancel) other?.cancel(); // one play asks at a time
          this.asking.value = { question, reply, cancel };
        });
        replies = [...replies.slice(0, question.turn), { key: question.key, answer }];
      }
    } catch (error) {
      if (run.signal.aborted) this.refuse("The play was stopped. Nothing changed.", []);
      return { isDone: false, problems: problemsOf(error) };
    } finally {
      if (this.asking.peek()?.cancel === cancel) this.asking.value = null;
    }
  }

  private async workOut<Result>(run: AbortController, work: () => Promise<Result>): Promise<Result> {
    this.underWay.value = [...this.underWay.peek(), run];
    try {
      return await exclusively(work);
    } finally {
      this.underWay.value = this.underWay.peek().filter((each) => each !== run);
    }
  }

  stop(): void {
    for (const run of this.underWay.peek()) run.abort();
  }

  /** For a line that has no form in which to show why it was refused. */
  async playLine(line: string): Promise<boolean> {
    const { isDone, problems } = await this.play({ kind: "line", line });
    if (problems.length) this.refuse(undefined, problems);
    return isDone;
  }

  async undo(): Promise<void> {
    try {
      const before = this.view.peek();
      const told = await exclusively(() => python.undo({ path: this.path }));
      this.tell(told, before, { lead: "Undid", told }, `Undid ${told.expression}. `);
    } catch (error) {
      this.refuse("Nothing was undone.", problemsOf(error));
    }
  }

  private tell(told: ToldPlay, before: TableView | null, aside: Aside, opening = ""): void {
    const summaries = new Map(before?.sheets.map(({ name, summary }) => [name, summary]));
    batch(() => {
      this.aside.value = aside;
      this.changed.value = new Map(told.sheets.map(({ sheet }) => [sheet, before && (summaries.get(sheet) ?? [])]));
      this.page.value = 0;
    });
    announce(opening + inWords(told));
  }

  refuse(lead: string | undefined, problems: Problem[]): void {
    this.aside.value = { lead, problems };
    announce([lead, ...problems.map(({ message, hint }) => `${sentence(message)} ${hint ?? ""}`)].join(" "));
  }
}
