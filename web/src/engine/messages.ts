/** What passes between the page and a worker. The Python side is dicewright/browser/dispatch.py. */

/** Contents by name. Null is something that is gone. */
export type Changes = [name: string, data: Uint8Array | null][];

export interface Request {
  name: string;
  arguments: string;
  files: Changes;
  compiled: Changes;
}

/** Why a worker could not start, or could not go on. */
export type Breakdown = "download" | "browser" | "memory" | "stack" | "silence" | "unknown";

/** `bytes` is how much memory the worker has taken. */
export type Reply =
  | { type: "ready" }
  | { type: "report"; data: string }
  | { type: "answer"; outcome: string; written: Changes; compiled: Changes; bytes: number }
  | { type: "broken"; breakdown: Breakdown; details: string };

export interface Fix {
  title: string;
  replacement: string;
  file: string | null;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** Lines and columns count from 1, in code points. */
export interface Problem {
  severity: "error" | "warning";
  code: string;
  message: string;
  hint: string | null;
  file: string | null;
  line: number | null;
  column: number | null;
  length: number;
  source_line: string | null;
  fixes: Fix[];
}

export type Outcome<Result> = { result: Result } | { problems: Problem[] } | { crash: string };
