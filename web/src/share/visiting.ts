/** What the user is told of a link that they opened, and their ways out of the visit. */

import { downloadAll } from "../files/actions";
import { placeBeside } from "../files/placing";
import { listed } from "../files/wording";
import { setOwnAside } from "../odds/earlier";
import { ASKED_KEY } from "../odds/inquiry";
import { files, replica, writeOwn } from "../store/files";
import { mapStrings, remember } from "../store/kept";
import { isLink, type LinkFault } from "../store/links";
import { readNote, writeNote } from "../store/notes";
import { ownersOf } from "../store/paths";
import { linkFault, visit } from "../store/visit";
import { notify, withdraw } from "../ui/Notices";
import { shownState } from "./shown";

const FAULTS: Record<LinkFault, string> = {
  damaged:
    "This link is damaged or cut off, as happens to long links in chat apps. Ask for it again, or for the files.",
  oversized: "This link holds more than Dicewright opens from a link. Ask for the files instead.",
  newer: "This link was made by a newer Dicewright. Reload if a new version is offered, or ask for the files.",
  unsafe: "This link has a file with a name that is not safe to use, so it was not opened.",
};
const FAREWELL = "farewell"; // what to tell the page that follows a visit
const ADDRESS = location.pathname + location.search;
const OWN_FRAGMENT = visit ? location.hash : "";

let isLeaving = false;
let isReplicaOpen = false;
const isEdited = () => visit !== null && files.peek() !== visit.files;

function leave(): void {
  isLeaving = true;
  location.assign(ADDRESS);
}

function tellOfVisit(): void {
  notify({
    key: "visit",
    lasting: true,
    tone: isEdited() ? "warning" : "plain",
    text: isEdited()
      ? "You have changed this shared link's files. The changes are lost unless you keep a copy."
      : "A shared link. Your own work is untouched, and nothing here is kept.",
    actions: [
      { title: "Keep a copy", run: keepCopy },
      { title: "Back to my own work", run: isEdited() ? confirmLeaving : leave },
    ],
  });
}

function confirmLeaving(): void {
  notify({
    key: "visit",
    lasting: true,
    tone: "warning",
    text: "Leave, and lose your changes to this link's files?",
    actions: [
      { title: "Keep a copy", run: keepCopy },
      { title: "Lose my changes", run: leave },
      { title: "Stay", run: tellOfVisit },
    ],
  });
}

async function keepCopy(): Promise<void> {
  notify({ key: "visit", lasting: true, text: "Keeping a copy…" });
  if (!isReplicaOpen) replica.open();
  isReplicaOpen = true;
  const copied = await replica.exclusively(async () => {
    if (replica.trouble.peek()) return null;
    const [contents, placement] = [files.peek(), placeBeside(replica.contents.peek(), files.peek(), "shared")];
    if (placement.changes.length) writeOwn(placement.changes);
    return { ...placement, paths: ownersOf(contents) };
  });
  if (!copied || replica.trouble.peek()) {
    if (copied) replica.write(copied.changes.map(([path]) => [path, null]));
    const text = "This browser's storage is full or refused, so no copy was kept.";
    const actions = files.peek().size ? [{ title: "Download the files", run: downloadAll }] : [];
    notify({ key: "link", tone: "warning", text, actions });
    tellOfVisit();
    return;
  }
  const moved = (text: string) => copied.moves.get(text) ?? text;
  const state = shownState();
  const told = [copied.paths.length ? `Kept as ${listed(copied.paths.map(moved))}.` : "Kept."];
  if (state.has(ASKED_KEY) && setOwnAside()) told.push("Your own question is under “Earlier questions”.");
  for (const [key, value] of state) remember(key, mapStrings(value, moved), true);
  writeNote(FAREWELL, told.join(" "), "sessionStorage");
  leave();
}

/** A link that is pasted into an open tab loads no page by itself. */
function followFragment(): void {
  const address = location.href;
  if (!visit && !isLink(location.hash)) return;
  if (!isEdited() && (visit || !replica.isAtRisk)) {
    location.reload();
    return;
  }
  history.replaceState(null, "", ADDRESS + OWN_FRAGMENT);
  const openApart = () => {
    window.open(address, "_blank", "noopener");
    withdraw("link");
  };
  const text = "Going there in this tab would lose changes that are not kept.";
  notify({ key: "link", tone: "warning", text, actions: [{ title: "Open it in a new tab", run: openApart }] });
}

addEventListener("hashchange", followFragment);
addEventListener("beforeunload", (event) => isEdited() && !isLeaving && event.preventDefault());
addEventListener("pageshow", ({ persisted }) => persisted && isLeaving && location.reload());

if (visit) {
  let wasEdited: boolean | undefined;
  files.subscribe(() => {
    if (wasEdited !== isEdited()) tellOfVisit();
    wasEdited = isEdited();
  });
} else if (linkFault) {
  if (linkFault !== "newer") history.replaceState(null, "", ADDRESS); // that one may open after a reload
  notify({ key: "link", tone: "warning", text: `${FAULTS[linkFault]} Your own work is untouched.` });
} else {
  const text = readNote(FAREWELL, "sessionStorage");
  writeNote(FAREWELL, undefined, "sessionStorage");
  if (typeof text === "string") notify({ key: "link", text });
}
