import { useEffect, useState } from "preact/hooks";
import { problemsOf } from "../engine/failures";
import type { Problem } from "../engine/messages";

/** The submitting of a dialog's form. It is given up if the dialog closes. */
export function useAttempt(work: (signal: AbortSignal) => Promise<void>) {
  const [life] = useState(() => new AbortController());
  const [{ pending, problems }, setState] = useState({ pending: false, problems: [] as Problem[] });
  useEffect(() => () => life.abort(), []);
  async function submit(event: Event) {
    event.preventDefault();
    if (pending) return;
    setState({ pending: true, problems: [] });
    setState({ pending: false, problems: await work(life.signal).then(() => [], problemsOf) });
  }
  return { pending, problems, submit };
}
