/** Indentation goes by the look of a line, since half-typed YAML parses badly. */

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const DEEPEST_HANG = 16;
const OPENS_A_BLOCK = /^[^#]*:( +[|>][-+]?)? *(#.*)?$/;
const LEAD = /^ *(- +)?/;

/** The next line is one step deeper after a key with no value, and in line with the first key of a list's item. */
export function newLine(view: EditorView): boolean {
  const { state } = view;
  if (state.readOnly) return false;
  const { from, to } = state.selection.main;
  const before = state.sliceDoc(state.doc.lineAt(from).from, from);
  const [lead, dash = ""] = LEAD.exec(before) ?? [""];
  const isInMapping = /^[^\s"'{[][^"'{[]*:( |$)/.test(before.slice(lead.length));
  const depth = lead.length - (isInMapping ? 0 : dash.length) + (OPENS_A_BLOCK.test(before) ? 2 : 0);
  const rest = state.sliceDoc(to, state.doc.lineAt(to).to);
  const end = before.trim() ? to + rest.length - rest.trimStart().length : to;
  const changes = { from, to: end, insert: `\n${" ".repeat(depth)}` };
  view.dispatch({ changes, selection: { anchor: from + 1 + depth }, scrollIntoView: true, userEvent: "input" });
  return true;
}

function hangs({ viewport, state: { doc } }: EditorView): DecorationSet {
  const built = new RangeSetBuilder<Decoration>();
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from, text } = doc.line(number);
    const depth = Math.min(DEEPEST_HANG, Math.max(0, text.search(/[^ ]/)) + 2);
    built.add(from, from, Decoration.line({ attributes: { style: `--hang: ${depth}ch` } }));
  }
  return built.finish();
}

/** A wrapped line goes on below its own start, so that the nesting can still be seen. */
export const hangingIndent = ViewPlugin.define(
  (view) => ({
    lines: hangs(view),
    update({ docChanged, viewportChanged }: ViewUpdate) {
      if (docChanged || viewportChanged) this.lines = hangs(view);
    },
  }),
  { decorations: ({ lines }) => lines },
);
