import { isolateHistory } from "@codemirror/commands";
import { ChangeSet } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { problem, problemsOf, Refusal } from "../../engine/failures";
import type { Changes } from "../../engine/messages";
import { exclusively, files, writeFiles } from "../../store/files";
import { notify, withdraw } from "../../ui/Notices";
import { sentence } from "../../ui/Problems";
import type { Edit, EditorFix } from "./calls";
import { readAny } from "./reading";
import { fileOf, say } from "./session";
import { changed, readPlain, toBytes } from "./storage";

/** The files as they were when something was asked of them. */
export type Snapshot = ReadonlyMap<string, Uint8Array>;

const NOTICE = "rules-edited";

const changesIn = (file: string, edits: Edit[]) =>
  edits
    .filter(({ range }) => range.file === file)
    .map(({ range, text }) => ({ from: range.start, to: range.end, insert: text }));

function requireUnchanged(paths: string[], snapshot: Snapshot): void {
  if (paths.some((path) => files.peek().get(path) !== snapshot.get(path))) {
    throw new Refusal([problem("changed", "the text has changed since", "Try again in a moment.")]);
  }
}

export function sayWhyNot(error: unknown): void {
  const [first] = problemsOf(error);
  if (first) say(`${sentence(first.message)} ${first.hint ?? ""}`);
}

/** All of the edits are made, or none. Those that reach other files come with a notice that undoes them together. */
export async function applyEdits(view: EditorView, edits: Edit[], snapshot: Snapshot): Promise<void> {
  const [here, paths] = [view.state.facet(fileOf), [...new Set(edits.map(({ range }) => range.file))]];
  requireUnchanged(paths, snapshot);
  if (paths.every((path) => path === here)) {
    view.dispatch({ changes: changesIn(here, edits), annotations: isolateHistory.of("full") });
    return;
  }
  const written: Changes = [];
  for (const path of paths) {
    const text = readPlain(snapshot.get(path)) ?? (await readAny(path));
    written.push([path, toBytes(changed(text, ChangeSet.of(changesIn(path, edits), text.doc.length)))]);
  }
  const after = await writeIfUnchanged(written, snapshot);
  const before: Changes = paths.map((path) => [path, snapshot.get(path) ?? null]);
  const undo = () =>
    writeIfUnchanged(before, after).then(
      () => withdraw(NOTICE),
      () => notify({ key: NOTICE, tone: "warning", text: "That cannot be undone: the files have changed since." }),
    );
  notify({ key: NOTICE, text: `Changed ${paths.join(", ")}.`, actions: [{ title: "Undo in all", run: undo }] });
}

function writeIfUnchanged(changes: Changes, snapshot: Snapshot): Promise<Snapshot> {
  return exclusively(async () => {
    requireUnchanged(
      changes.map(([path]) => path),
      snapshot,
    );
    writeFiles(changes);
    return files.peek();
  });
}

/** The cursor goes to what has changed. */
export async function applyFix(view: EditorView, { edits }: EditorFix, snapshot: Snapshot): Promise<void> {
  try {
    await applyEdits(view, edits, snapshot);
    const [first] = changesIn(view.state.facet(fileOf), edits);
    if (first) view.dispatch({ selection: { anchor: first.from }, scrollIntoView: true });
  } catch (error) {
    sayWhyNot(error);
  }
  view.focus();
}
