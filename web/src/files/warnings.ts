/** Tells the user whenever work is not where they would think. */

import { files, replica } from "../store/files";
import { followMoves } from "../store/kept";
import type { Trouble } from "../store/replica";
import { visit } from "../store/visit";
import { notify, withdraw } from "../ui/Notices";
import { downloadAll } from "./actions";

const CAUSES: Record<Trouble, string> = {
  refused: "This browser does not let Dicewright store anything.",
  full: "This browser's storage is full. Deleting files may help.",
  stalled: "This browser's storage is not answering.",
  outdated: "A newer Dicewright has taken over this browser's storage, so this page needs a reload.",
};

function tellOfTrouble(): void {
  const trouble = replica.trouble.peek();
  if (!trouble || visit) {
    withdraw("storage");
    return;
  }
  notify({
    key: "storage",
    text: `Your work is not being kept. ${CAUSES[trouble]} You can carry on, but download your files before you leave.`,
    tone: "warning",
    lasting: true,
    actions: files.peek().size ? [{ title: "Download my files", run: downloadAll }] : [],
  });
}

replica.trouble.subscribe(tellOfTrouble);
files.subscribe(() => replica.trouble.peek() && tellOfTrouble());

replica.onCollision = (path, copy) => {
  const outcome = copy ? `Both are kept: this tab's version is now ${copy}.` : "So it was not deleted.";
  if (copy) followMoves(new Map([[path, copy]]));
  notify({
    key: `collision ${path}`,
    tone: "warning",
    text: `Another tab changed ${path} at the same time. ${outcome}`,
  });
};

addEventListener("beforeunload", (event) => {
  if (!visit && replica.isAtRisk) event.preventDefault();
});
