import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
  pickedCompletion,
} from "@codemirror/autocomplete";
import { problemsOf } from "../../engine/failures";
import { completions, type Suggestion, typing } from "./calls";
import { spotOf } from "./session";

const INVITING = /[\p{L}\p{N}_.([{=]$/u;
const WORD = /^[\p{L}\p{N}_]*$/u;

/** More may have been typed since, so the stretch is counted from the word's start and from the cursor. */
function option(suggestion: Suggestion, rank: number, wordStart: number, cursor: number): Completion {
  const { label, text, range, category, detail, doc } = suggestion;
  return {
    label,
    detail: detail || category,
    info: doc || undefined,
    sortText: String(rank).padStart(5, "0"),
    apply(view, picked, from, to) {
      const insertion = insertCompletionText(view.state, text, from + range.start - wordStart, to + range.end - cursor);
      view.dispatch({ ...insertion, annotations: pickedCompletion.of(picked) });
    },
  };
}

async function suggest(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  if (state.readOnly || !(explicit || context.matchBefore(INVITING))) return null;
  const stale = new AbortController();
  context.addEventListener("abort", () => stale.abort(), { onDocChange: true });
  const found = await typing.call(completions, spotOf(state, pos), { signal: stale.signal }).catch((error) => {
    problemsOf(error);
    return [];
  });
  if (!found.length) return null;
  const typed = state.sliceDoc(found[0].range.start, pos);
  const from = pos - typed.replace(/^["'\\]+/, "").length;
  const options = found.map((each, rank) => option(each, rank, from, pos));
  return { from, options, validFor: (text) => WORD.test(text) && !/^\d/.test(text) };
}

export const completion = autocompletion({ override: [suggest], icons: false, activateOnTypingDelay: 60 });
