import { Info } from "lucide-preact";
import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";

export function AboutButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="quiet icon" aria-label="About" title="About" onClick={() => setOpen(true)}>
        <Info />
      </button>
      {isOpen && (
        <Dialog title="About Dicewright" onClose={() => setOpen(false)}>
          <p>
            <b>Odds</b> gives the exact chances of any roll. <b>Rules</b> changes a game, or writes your own, and shows
            what that does to the odds. <b>Table</b> keeps the sheets and rolls the dice while you play.
          </p>
          <p>
            It all happens in this browser. There is no account, and nothing is sent anywhere. Your work is kept here
            until you clear the browser’s data, so download a copy from <b>Files</b> now and then.
          </p>
          <p class="soft">
            The Shadow of Yesterday is by Clinton R. Nixon. Each included game credits its authors at the top of its
            rules and its book. This site carries{" "}
            <a href="third-party-notices.txt" target="_blank" rel="noopener">
              other people’s software
            </a>
            .
          </p>
        </Dialog>
      )}
    </>
  );
}
