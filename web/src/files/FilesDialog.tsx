import { Download, FolderOpen, Upload } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { files, replica } from "../store/files";
import { ownerOf, ownersOf } from "../store/paths";
import { forget, MOST_MEGABYTES, MOST_STORED, removed } from "../store/removed";
import { visit } from "../store/visit";
import { Dialog } from "../ui/Dialog";
import { Problems } from "../ui/Problems";
import type { Settlement } from "./actions";
import { attempt, clash, closeDialog, downloadAll, open, problems, report, restore } from "./actions";
import { FileRow } from "./FileRow";
import { picked } from "./reading";
import { listed } from "./wording";

const PAGE = 100;

export function FilesDialog() {
  return (
    <Dialog title={visit ? "This link's files" : "Your files"} onClose={closeDialog}>
      {clash.value ? <Clash {...clash.value} /> : <Overview />}
    </Dialog>
  );
}

function Overview() {
  const status = useRef<HTMLDivElement>(null);
  const [most, setMost] = useState(PAGE);
  const paths = [...files.value.keys()].filter((path) => ownerOf(path) === path || !files.value.has(ownerOf(path)));
  paths.sort(new Intl.Collator(undefined, { numeric: true }).compare);
  const focusStatus = () => status.current?.focus({ preventScroll: true });
  return (
    <>
      <div class="row">
        <Picker />
        <Picker isFolder />
        {paths.length > 0 && (
          <button type="button" onClick={downloadAll}>
            <Download />
            Download all
          </button>
        )}
      </div>
      {paths.length ? (
        <ul class="files-list">
          {paths.slice(0, most).map((path) => (
            <FileRow key={path} path={path} onLeaving={focusStatus} />
          ))}
        </ul>
      ) : (
        <p class="files-empty">
          No files yet. The house rules and games that you start will be here. To bring your own, open them, or drop
          them anywhere on the page.
        </p>
      )}
      {paths.length > most && (
        <button type="button" onClick={() => setMost(most + PAGE)}>
          Show more
        </button>
      )}
      <Removed onLeaving={focusStatus} />
      <p class="soft">
        {visit || replica.trouble.value
          ? "These files are not being kept. Download them before you close this page."
          : "Kept in this browser only, and lost if you clear its data. Download a copy now and then."}
      </p>
      <div ref={status} class="files-status" role="status" tabIndex={-1}>
        <Problems problems={problems.value} />
        {report.value && (
          <div class="row files-report">
            <p>{report.value.text}</p>
            {report.value.action && (
              <button type="button" onClick={report.value.action.run} onClickCapture={focusStatus}>
                {report.value.action.title}
              </button>
            )}
          </div>
        )}
      </div>
    </>
  );
}

function Picker({ isFolder = false }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.webkitdirectory = isFolder;
  }, [isFolder]);
  function take({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const offered = picked(currentTarget.files ?? []);
    currentTarget.value = "";
    if (offered.length) attempt(() => open(offered));
  }
  return (
    <>
      <input ref={input} type="file" multiple hidden onChange={take} />
      <button type="button" class={isFolder ? "files-folder" : "primary"} onClick={() => input.current?.click()}>
        {isFolder ? <FolderOpen /> : <Upload />}
        {isFolder ? "Open a folder" : "Open files"}
      </button>
    </>
  );
}

function Removed({ onLeaving }: { onLeaving: () => void }) {
  const [isAsking, setAsking] = useState(false);
  function forgetAll() {
    setAsking(false);
    onLeaving();
    forget(removed.value);
  }
  if (!removed.value.length) return null;
  return (
    <details>
      <summary>Deleted or replaced ({removed.value.length})</summary>
      <p class="soft">
        The last {MOST_STORED} are kept. One of over {MOST_MEGABYTES} MB is kept only while this page is open.
      </p>
      <ul class="files-list">
        {removed.value.map((gone) => (
          <li key={gone.key}>
            <span class="files-name">{listed(ownersOf(gone.contents))}</span>
            <button type="button" onClick={() => attempt(() => restore(gone).then(onLeaving))}>
              Bring back
            </button>
          </li>
        ))}
      </ul>
      <div class="row">
        <button type="button" class="quiet" onClick={() => setAsking(!isAsking)}>
          {isAsking ? "No, keep them" : "Delete these for good…"}
        </button>
        {isAsking && (
          <button type="button" onClick={forgetAll}>
            Yes, delete
          </button>
        )}
      </div>
    </details>
  );
}

function Clash({ paths, settle }: { paths: string[]; settle: (how: Settlement) => void }) {
  const safest = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => queueMicrotask(() => safest.current?.focus()), []);
  return (
    <>
      <p id="files-clash">
        You already have a different <b>{listed(paths)}</b>.
      </p>
      <p class="soft">
        If you keep both, what you are opening gets a new name, or a folder of its own. Replacing a game replaces its
        history too.
      </p>
      <div class="row">
        <button
          ref={safest}
          type="button"
          class="primary"
          aria-describedby="files-clash"
          onClick={() => settle("both")}
        >
          Keep both
        </button>
        <button type="button" onClick={() => settle("replace")}>
          Replace mine
        </button>
        <button type="button" class="quiet" onClick={() => settle("cancel")}>
          Cancel
        </button>
      </div>
    </>
  );
}
