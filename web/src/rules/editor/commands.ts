/** What can be done by a key, and so also from the toolbar or its list. */

import { startCompletion } from "@codemirror/autocomplete";
import { indentLess, indentMore, toggleComment } from "@codemirror/commands";
import { nextDiagnostic } from "@codemirror/lint";
import type { EditorView, KeyBinding } from "@codemirror/view";
import { goToDefinition } from "./definition";
import { explain } from "./explaining";
import { type About, goBack, question, spotOf } from "./session";

export interface Command {
  title: string;
  key: string;
  run: (view: EditorView) => unknown;
  edits?: boolean;
}

export const ask = (about: About) => (view: EditorView) => {
  question.value = { about, spot: spotOf(view.state) };
};

const OWN: Command[] = [
  { title: "Explain, with the odds", key: "Mod-i", run: (view) => explain(view) },
  { title: "Fix, or copy from the base", key: "Mod-.", run: ask("fixes"), edits: true },
  { title: "Go to the definition", key: "F12", run: (view) => goToDefinition(view) },
  { title: "Go back", key: "Mod-Shift-,", run: goBack },
  { title: "Find every use", key: "Shift-F12", run: ask("uses") },
  { title: "Rename everywhere", key: "F2", run: ask("rename"), edits: true },
  { title: "Go to the next problem", key: "F8", run: nextDiagnostic, edits: true },
  { title: "Contents", key: "Mod-Shift-o", run: ask("outline") },
];

/** These have their keys from CodeMirror. */
const USUAL: Command[] = [
  { title: "Suggest what fits here", key: "Ctrl-Space", run: startCompletion, edits: true },
  { title: "Comment lines out, or back in", key: "Mod-/", run: toggleComment, edits: true },
  { title: "Indent", key: "Tab", run: indentMore, edits: true },
  { title: "Indent less", key: "Shift-Tab", run: indentLess, edits: true },
];

export const COMMANDS = [...OWN, ...USUAL];

export const commandKeys = OWN.map(
  ({ key, run, edits }): KeyBinding => ({
    key,
    run(view) {
      if (edits && view.state.readOnly) return false;
      run(view);
      return true;
    },
  }),
);

export const keyName = (key: string) =>
  key
    .replace("Mod", /Mac|iP/.test(navigator.platform) ? "Cmd" : "Ctrl")
    .replace(/-(.)/g, (_, next: string) => `+${next.toUpperCase()}`);
