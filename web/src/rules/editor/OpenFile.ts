/** A file's editor, kept in step with the store both ways. It keeps its cursor and undo history while another is open. */

import { isolateHistory } from "@codemirror/commands";
import { Annotation, EditorState, type StateEffect, type Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { files, writeFiles } from "../../store/files";
import { isBundled } from "../names";
import { difference } from "./difference";
import { extensions } from "./extensions";
import { readAny } from "./reading";
import { say, textChanged } from "./session";
import { changed, type FileText, readPlain, toBytes } from "./storage";

const fromStore = Annotation.define<FileText>();

export class OpenFile {
  readonly view: EditorView;
  readonly state;
  scroll?: StateEffect<unknown>;
  /** The stored bytes that the editor shows. Those of another encoding than UTF-8 take a moment to catch up. */
  readonly bytes = signal<Uint8Array | undefined>(undefined);

  constructor(
    readonly file: string,
    private text: FileText,
    bytes: Uint8Array | undefined,
  ) {
    const state = EditorState.create({ doc: text.doc, extensions: extensions(file) });
    this.view = new EditorView({ state, dispatchTransactions: (transactions) => this.dispatch(transactions) });
    this.state = signal(state);
    this.bytes.value = bytes;
  }

  /** Takes a change from outside, as one step that undo can take back. */
  follow(text: FileText, bytes: Uint8Array | undefined): void {
    const changes = difference(this.text.doc.toString(), text.doc.toString());
    this.view.dispatch({ changes, annotations: [fromStore.of(text), isolateHistory.of("full")], filter: false });
    this.bytes.value = bytes;
  }

  /** Typing over a text that is out of date would lose the newer one. */
  private dispatch(transactions: readonly Transaction[]): void {
    const isEdit = transactions.some((each) => each.docChanged && !each.annotation(fromStore));
    if (isEdit && (isBundled(this.file) || this.bytes.peek() !== files.peek().get(this.file))) return;
    const { encoding } = this.text;
    for (const each of transactions) {
      this.text = each.annotation(fromStore) ?? (each.docChanged ? changed(this.text, each.changes) : this.text);
      if (each.docChanged) textChanged(this.file, each.changes);
    }
    this.view.update(transactions);
    this.state.value = this.view.state;
    if (!isEdit) return;
    const bytes = toBytes(this.text);
    this.bytes.value = bytes;
    writeFiles([[this.file, bytes]]);
    if (this.text.encoding !== encoding) say("The file is now stored as UTF-8, which has room for every letter.");
  }
}

const MOST_KEPT = 12;
const kept = new Map<string, OpenFile>();

function shown(file: string, text: FileText, bytes: Uint8Array | undefined): OpenFile {
  const open = kept.get(file) ?? new OpenFile(file, text, bytes);
  if (open.bytes.peek() !== bytes) open.follow(text, bytes);
  kept.delete(file);
  kept.set(file, open);
  for (const [name, { view }] of [...kept].slice(0, -MOST_KEPT)) {
    view.destroy();
    kept.delete(name);
  }
  return open;
}

/** The file as it is stored now, at once if that can be. Abort the signal when it is stored anew. */
export function openFile(file: string, signal: AbortSignal): OpenFile | Promise<OpenFile> {
  const [bytes, known] = [files.peek().get(file), kept.get(file)];
  if (known && known.bytes.peek() === bytes) return known;
  const plain = readPlain(bytes);
  return plain ? shown(file, plain, bytes) : readAny(file, signal).then((text) => shown(file, text, bytes));
}
