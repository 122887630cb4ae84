import type { Breakdown, Problem } from "./messages";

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

const START_HINTS: Partial<Record<Breakdown, string>> = {
  download:
    "A part of it did not arrive. Check your connection, and reload. If this is your site, upload all its files.",
  browser: "This browser is too old, or has WebAssembly turned off. Use a recent Chrome, Edge, Firefox or Safari.",
  memory: "The browser has too little memory left. Close some tabs, and reload.",
};

export function startFailure(breakdown: Breakdown): Problem {
  const hint = START_HINTS[breakdown] ?? "Reload the page. If that does not help, try a newer browser.";
  return problem("engine", "Dicewright could not start", hint);
}

/** For a call whose worker died, or had to be replaced. */
export function callFailure(breakdown: Breakdown): Problem {
  const otherwise = "The command line can do more than a browser.";
  if (breakdown === "silence")
    return problem("timeout", "this took too long, and was stopped", "Try something smaller.");
  if (breakdown === "stack") {
    return problem("limit", "this is nested too deeply for the browser", `Split it into simpler parts. ${otherwise}`);
  }
  return problem("limit", "this is too much for the browser", `Try something smaller. ${otherwise}`);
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
