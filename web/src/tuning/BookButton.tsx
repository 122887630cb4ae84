import "./book.css";
import { BookOpenText, Download, ExternalLink, Printer } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isAbort, problemsOf } from "../engine/failures";
import type { Remote } from "../engine/lane";
import { slow } from "../engine/lanes";
import type { Problem } from "../engine/messages";
import { isBundled } from "../rules/names";
import { files } from "../store/files";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import { Problems } from "../ui/Problems";
import { changesSettled } from "./Session";

interface Props {
  rules: string;
  /** A game file's path. With it, the button prints that game's sheets. */
  game?: string;
}

/** It reports the page with the odds of a few settings, and then the share of the rest that is done. */
const makeBook: Remote<{ rules: string }, string, string | number> = "book.whole";
const makeSheets: Remote<{ game: string }, string> = "book.sheets";

const HTML = "text/html;charset=utf-8";
let lastBook: { rules: string; from: unknown; page: string } | null = null;

export function BookButton(props: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {props.game ? <Printer /> : <BookOpenText />}
        {props.game ? "Print sheets" : "Book"}
      </button>
      {isOpen && (
        <Dialog wide title={props.game ? "Sheets" : "The book"} onClose={() => setOpen(false)}>
          <FreshReader {...props} />
        </Dialog>
      )}
    </>
  );
}

/** The files that the pages depend on. */
const sourcesOf = ({ rules, game }: Props) => (isBundled(rules) && !game ? null : files.value);

/** It starts again when the files change, as they do when the click on its button ends the typing in a cell. */
function FreshReader(props: Props) {
  return <Reader key={sourcesOf(props)} {...props} />;
}

function usePages({ rules, game }: Props) {
  const from = sourcesOf({ rules, game });
  const known = !game && lastBook?.rules === rules && lastBook.from === from ? lastBook.page : null;
  const [whole, setWhole] = useState(known);
  const [draft, setDraft] = useState<string | null>(null);
  const [done, setDone] = useState(0);
  const [problems, setProblems] = useState<Problem[]>([]);
  const [isStopped, setStopped] = useState(false);
  useEffect(() => {
    if (whole || isStopped) return;
    const run = new AbortController();
    const onReport = (report: string | number) => (typeof report === "string" ? setDraft(report) : setDone(report));
    const { signal } = run;
    const make = () =>
      game ? slow.call(makeSheets, { game }, { signal }) : slow.call(makeBook, { rules }, { signal, onReport });
    changesSettled()
      .then(make)
      .then(
        (page) => {
          if (!game) lastBook = { rules, from, page };
          setWhole(page);
        },
        (error) => isAbort(error) || setProblems(problemsOf(error)),
      );
    return () => run.abort();
  }, [isStopped]);
  return { whole, draft, done, problems, isStopped, setStopped };
}

/** The address lasts as long as this page, so that the tab can be reloaded. */
function openInTab(page: string): void {
  window.open(URL.createObjectURL(new Blob([page], { type: HTML })), "_blank", "noopener");
}

/** The book's scripts run in an origin of their own. Sheets have none, and share ours so that we can print them. */
function Reader(props: Props) {
  const { whole, draft, done, problems, isStopped, setStopped } = usePages(props);
  const [wantsOdds, setWantsOdds] = useState(false);
  const frame = useRef<HTMLIFrameElement>(null);
  const shown = (wantsOdds && whole) || draft || whole;
  const best = whole ?? draft;
  const name = (props.game ?? props.rules).replace(/^.*\/|\.\w+$/g, "") + (props.game ? "-sheets" : "");

  function showOdds() {
    setWantsOdds(true);
    setTimeout(() => frame.current?.focus());
  }

  if (problems.length) return <Problems problems={problems} />;
  return (
    <>
      <div class="row tuning-book-bar">
        <div class="row soft" role="status">
          {!whole && draft && !isStopped && (
            <>
              More odds <progress aria-label="Adding more odds" value={done} />
            </>
          )}
          {draft && shown !== whole && (
            // One button does all three, so that it keeps the focus when the odds arrive.
            <button
              type="button"
              class={whole ? "primary" : "quiet"}
              onClick={whole ? showOdds : () => setStopped(!isStopped)}
            >
              {whole ? "Show all the odds" : isStopped ? "Add more odds" : "Stop"}
            </button>
          )}
          {whole && props.game && (
            <button type="button" class="primary" onClick={() => frame.current?.contentWindow?.print()}>
              <Printer />
              Print
            </button>
          )}
        </div>
        <button
          type="button"
          class="icon"
          aria-label="Open in a tab, to read or print"
          title="Open in a tab, to read or print"
          disabled={!best}
          onClick={() => openInTab(best ?? "")}
        >
          <ExternalLink />
        </button>
        <button
          type="button"
          class="icon"
          aria-label="Download"
          title="Download"
          disabled={!best}
          onClick={() => download(`${name}.html`, best ?? "", HTML)}
        >
          <Download />
        </button>
      </div>
      {shown ? (
        <iframe
          key={shown === draft}
          ref={frame}
          class="tuning-book"
          title={props.game ? "Sheets" : "The book"}
          sandbox={props.game ? "allow-same-origin allow-modals" : "allow-scripts"}
          srcdoc={shown}
        />
      ) : (
        <div class="tuning-book soft">Setting the pages…</div>
      )}
    </>
  );
}
