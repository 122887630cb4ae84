import "./editor.css";
import "./text.css";
import { EditorView } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isAbort, problemsOf } from "../../engine/failures";
import type { Problem } from "../../engine/messages";
import { files } from "../../store/files";
import { Problems } from "../../ui/Problems";
import { isBundled, isYaml } from "../names";
import { check } from "./checking";
import { Foot } from "./Foot";
import { OpenFile, openFile } from "./OpenFile";
import { Questions } from "./Questions";
import { destination, question, remark, wantsToEdit } from "./session";
import { Toolbar } from "./Toolbar";

interface Props {
  file: string;
  /** Nothing is checked while nobody looks. */
  isShown: boolean;
  onStartHouseRule: () => void;
}

/** Runs `work` now and whenever a signal that `watched` reads has changed, and aborts the run before. */
function afresh(watched: () => boolean, work: (stale: AbortSignal) => void): () => void {
  return effect(() => {
    const run = new AbortController();
    if (watched()) untracked(() => work(run.signal));
    return () => run.abort();
  });
}

/** The list of problems takes its room from the text, and must not cover the line that is being typed. */
function keepingCursorInSight(view: EditorView): ResizeObserver {
  let lastHeight = 0;
  const watcher = new ResizeObserver(([{ contentRect }]) => {
    const { head } = view.state.selection.main;
    const depth = view.lineBlockAt(head).top - view.scrollDOM.scrollTop;
    const wasInSight = depth >= 0 && depth < lastHeight;
    if (view.hasFocus && wasInSight && contentRect.height < lastHeight) view.dispatch({ scrollIntoView: true });
    lastHeight = contentRect.height;
  });
  watcher.observe(view.dom);
  return watcher;
}

function useOpenFile(file: string): OpenFile | Problem[] {
  const [state, setState] = useState<{ file: string; found: OpenFile | Problem[] }>();
  useLayoutEffect(() => {
    const show = (found: OpenFile | Problem[]) => setState((last) => (last?.found === found ? last : { file, found }));
    return afresh(
      () => files.value.has(file) || isBundled(file),
      (stale) => {
        const opening = openFile(file, stale);
        if (opening instanceof OpenFile) show(opening);
        else opening.then(show, (error) => isAbort(error) || show(problemsOf(error)));
      },
    );
  }, [file]);
  return state?.file === file ? state.found : [];
}

export function Editor({ file, ...rest }: Props) {
  const found = useOpenFile(file);
  if (found instanceof OpenFile) return <OpenEditor key={file} open={found} {...rest} />;
  return (
    <div class="rules-waiting">
      {found.length ? <Problems problems={found} /> : <p class="soft">Opening the text…</p>}
    </div>
  );
}

function OpenEditor({ open, isShown, onStartHouseRule }: Omit<Props, "file"> & { open: OpenFile }) {
  const { file, view } = open;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    holder.current?.append(view.dom);
    if (open.scroll) view.dispatch({ effects: open.scroll });
    const watcher = keepingCursorInSight(view);
    return () => {
      watcher.disconnect();
      open.scroll = view.scrollSnapshot();
      question.value = remark.value = null;
      wantsToEdit.value = false;
    };
  }, [open]);

  useEffect(() => {
    if (!isShown || !isYaml(file)) return;
    return afresh(
      () => isBundled(file) || open.bytes.value === files.value.get(file),
      (stale) => check(view, stale),
    );
  }, [open, isShown]);

  const wanted = destination.value;
  useEffect(() => {
    if (wanted?.file !== file) return;
    destination.value = null;
    const [head, anchor] = [wanted.start, wanted.end].map((each) => Math.min(each, view.state.doc.length));
    view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(head, { y: "center" }) });
    view.focus();
  }, [open, wanted]);

  return (
    <>
      <Toolbar open={open} />
      <div class="rules-editor" ref={holder} />
      <Foot open={open} onStartHouseRule={onStartHouseRule} />
      <Questions open={open} />
    </>
  );
}
