import { type Inputs, useEffect, useState } from "preact/hooks";
import { isAbort, problemsOf } from "./failures";
import type { Problem } from "./messages";

/** `result` is the last that came, so that a screen does not go blank while it waits or the input is half typed. */
export interface Called<Result> {
  result: Result | undefined;
  problems: Problem[];
  pending: boolean;
}

/** Runs `work` whenever the inputs change, and aborts the run before. */
export function useCall<Result>(work: (signal: AbortSignal) => Promise<Result>, inputs: Inputs): Called<Result> {
  const [called, setCalled] = useState<Called<Result>>({ result: undefined, problems: [], pending: true });
  useEffect(() => {
    const run = new AbortController();
    setCalled((last) => (last.pending ? last : { ...last, pending: true }));
    work(run.signal).then(
      (result) => run.signal.aborted || setCalled({ result, problems: [], pending: false }),
      (error) => isAbort(error) || setCalled(({ result }) => ({ result, problems: problemsOf(error), pending: false })),
    );
    return () => run.abort();
  }, inputs);
  return called;
}
