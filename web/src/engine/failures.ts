import type { Problem } from "./messages";

/** The input is wrong or refused. */
export class Refusal extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems.map((problem) => problem.message).join("\n"));
  }
}

/** A problem that the page itself has found. The message has no capital or full stop, and the hint is sentences. */
export function problem(code: string, message: string, hint: string | null = null): Problem {
  const nowhere = { file: null, line: null, column: null, length: 0, source_line: null };
  return { severity: "error", code, message, hint, fixes: [], ...nowhere };
}

export function isAbort(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

export function ranOutOfTime(error: unknown): boolean {
  return error instanceof Refusal && error.problems.some(({ code }) => code === "timeout");
}

/** What to show for anything that a call threw. */
export function problemsOf(error: unknown): Problem[] {
  if (error instanceof Refusal) return error.problems;
  if (isAbort(error)) return [];
  console.error(error);
  const hint = "Your files are unchanged. The browser's console has the details, for a bug report.";
  return [problem("bug", "Dicewright itself went wrong here", hint)];
}
