import { BookOpen, Dices, Download, FileText, Pencil, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { totalLength } from "../store/bytes";
import { library } from "../store/library";
import { isHistory, suffixOf } from "../store/paths";
import { attempt, closeDialog, downloadOne, remove, rename, show, withHistories } from "./actions";
import { sizeOf } from "./wording";

interface Props {
  path: string;
  /** The row is about to go, and the focus must not go with it. */
  onLeaving: () => void;
}

const KINDS = { game: ["Game", Dices], ruleset: ["Rules", BookOpen], other: ["File", FileText] } as const;

export function FileRow({ path, onLeaving }: Props) {
  const [isRenaming, setRenaming] = useState(false);
  const contents = withHistories([path]);
  const role = contents.size > 1 ? "game" : library.value.find(({ name }) => name === path)?.role;
  const [kind, Icon] = KINDS[role ?? "other"];
  const about = isHistory(path) ? "History, without its game" : contents.size > 1 ? "Game and history" : kind;

  function stopRenaming() {
    onLeaving();
    setRenaming(false);
  }
  function openIt() {
    closeDialog();
    show(path, role);
  }
  function deleteIt() {
    onLeaving();
    attempt(() => remove(path));
  }

  if (isRenaming) return <Renaming path={path} onDone={stopRenaming} />;
  const tools = [
    ["Download", Download, () => attempt(() => downloadOne(path))],
    ["Rename", Pencil, () => setRenaming(true)],
    ["Delete", Trash2, deleteIt],
  ] as const;
  return (
    <li>
      <button type="button" class="quiet files-name" disabled={isHistory(path)} onClick={openIt}>
        <Icon />
        <span>
          <b>{path}</b>
          <span class="soft">
            {about} · {sizeOf(totalLength(contents.values()))}
          </span>
        </span>
      </button>
      {tools.map(([title, Tool, run]) => (
        <button
          key={title}
          type="button"
          class="quiet icon"
          title={title}
          aria-label={`${title} ${path}`}
          onClick={run}
        >
          <Tool />
        </button>
      ))}
    </li>
  );
}

function Renaming({ path, onDone }: { path: string; onDone: () => void }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(path.lastIndexOf("/") + 1, path.length - suffixOf(path).length);
  }, [path]);

  function submit(event: Event) {
    event.preventDefault();
    attempt(() => rename(path, input.current?.value ?? path).then(onDone));
  }
  function cancelOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape") return;
    event.preventDefault();
    onDone();
  }

  return (
    <li>
      <form class="row files-renaming" onSubmit={submit} onKeyDown={cancelOnEscape}>
        <input ref={input} aria-label={`New name for ${path}`} defaultValue={path} required autocapitalize="off" />
        <button type="submit" class="primary">
          Rename
        </button>
        <button type="button" onClick={onDone}>
          Cancel
        </button>
      </form>
    </li>
  );
}
