import type { Extension } from "@codemirror/state";
import { type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { problemsOf } from "../../engine/failures";

/** Asks something a moment after each change or move of the cursor. The signal is aborted by the next. */
export function followingCursor(
  milliseconds: number,
  ask: (view: EditorView, signal: AbortSignal) => Promise<void>,
): Extension {
  return ViewPlugin.define((view) => {
    let last = new AbortController();
    return {
      update({ docChanged, selectionSet }: ViewUpdate) {
        if (!docChanged && !selectionSet) return;
        last.abort();
        last = new AbortController();
        const { signal } = last;
        setTimeout(() => signal.aborted || ask(view, signal).catch(problemsOf), milliseconds);
      },
      destroy: () => last.abort(),
    };
  });
}
