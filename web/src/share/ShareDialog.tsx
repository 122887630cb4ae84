import "./share.css";
import { Check, Copy, Download, Share2 } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { quick } from "../engine/lanes";
import { useCall } from "../engine/useCall";
import { contentsOf, downloadZip, withHistories } from "../files/actions";
import { listNeeded } from "../files/calls";
import { listed } from "../files/wording";
import { screen } from "../shell/navigation";
import { files } from "../store/files";
import { writeLink } from "../store/links";
import { historyOf, stemOf } from "../store/paths";
import { Dialog } from "../ui/Dialog";
import { Problems } from "../ui/Problems";
import { pathsIn, shownState } from "./shown";

const TITLES = { odds: "Share these odds", rules: "Share these rules", table: "Share this game" };
const LONGEST_IN_CHAT = 2000;

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const state = useMemo(shownState, []);
  const paths = pathsIn(state);
  const { result, problems } = useCall(
    async (signal) => (paths.length ? quick.call(listNeeded, { paths }, { signal }) : { present: [], missing: [] }),
    [files.value],
  );
  return (
    <Dialog title={TITLES[screen.value]} onClose={onClose}>
      <Problems problems={problems} />
      {result ? <Offer state={state} {...result} /> : !problems.length && <p class="soft">Gathering the files…</p>}
    </Dialog>
  );
}

function Offer({ state, present, missing }: { state: Map<string, unknown>; present: string[]; missing: string[] }) {
  const [withHistory, setWithHistory] = useState(false);
  const contents = useMemo(() => (withHistory ? withHistories : contentsOf)(present), [present, withHistory]);
  const link = useMemo(() => writeLink({ state, files: contents }), [contents]);
  const address = "fragment" in link ? new URL(link.fragment, location.href).href : null;
  const isLong = address !== null && address.length > LONGEST_IN_CHAT;
  return (
    <>
      <p>
        {present.length ? (
          <>
            The link holds a copy of <b>{listed(present)}</b>, and none of your other files.
          </>
        ) : (
          "The link opens what you see now. It holds none of your files."
        )}
      </p>
      {present.length > 4 && (
        <details>
          <summary>All {present.length} files</summary>
          <p class="soft">{present.join(", ")}</p>
        </details>
      )}
      {present.some((path) => files.value.has(historyOf(path))) && (
        <label class="share-history">
          <input type="checkbox" checked={withHistory} onChange={() => setWithHistory(!withHistory)} />
          <span>
            Include the history
            <span class="soft">The story so far, and undo. It has earlier copies of the game, secrets and all.</span>
          </span>
        </label>
      )}
      {address && <Address key={address} address={address} />}
      {missing.length > 0 && <p class="share-warning">It also needs {listed(missing)}, which you do not have here.</p>}
      {(isLong || !address) && (
        <div class="row share-warning">
          <p>
            {address
              ? `At ${address.length.toLocaleString("en")} characters, this link may be cut off by chat apps. Email is safer.`
              : "fault" in link && link.fault === "unsafe"
                ? "One of these files has a name that a link cannot hold."
                : "This is too large for a link."}
            {present.length > 0 && " You can send the files instead."}
          </p>
          {present.length > 0 && (
            <button type="button" onClick={() => downloadZip(stemOf(present[0]), contents)}>
              <Download />
              Download the files
            </button>
          )}
        </div>
      )}
      {address && (
        <p class="soft">Nothing is uploaded: it is all in the link. Later changes, yours or theirs, do not travel.</p>
      )}
    </>
  );
}

function Address({ address }: { address: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copying, setCopying] = useState<"done" | "refused" | null>(null);

  /** Plain http has no clipboard but the old command. */
  async function copy() {
    try {
      await navigator.clipboard.writeText(address);
      setCopying("done");
    } catch {
      input.current?.select();
      setCopying(document.execCommand("copy") ? "done" : "refused");
    }
  }

  return (
    <div class="row share-address">
      <input ref={input} aria-label="Link" readOnly value={address} onFocus={() => input.current?.select()} />
      <button type="button" class="primary" onClick={copy}>
        {copying === "done" ? <Check /> : <Copy />}
        <span aria-live="polite">{copying === "done" ? "Copied" : "Copy link"}</span>
      </button>
      {"share" in navigator && (
        <button type="button" onClick={() => navigator.share({ url: address }).catch(() => {})}>
          <Share2 />
          Send…
        </button>
      )}
      {copying === "refused" && <p role="alert">The browser would not copy it. It is selected, for you to copy.</p>}
    </div>
  );
}
