/** Starting a game, going to another, and the open game's own settings. */

import { useId, useState } from "preact/hooks";
import { problemsOf } from "../engine/failures";
import type { Problem } from "../engine/messages";
import { openGame, openRules, screen } from "../shell/navigation";
import { exclusively } from "../store/files";
import { library } from "../store/library";
import { BookButton } from "../tuning/BookButton";
import { Dialog } from "../ui/Dialog";
import { Problems } from "../ui/Problems";
import { RulesPicker } from "../ui/RulesPicker";
import { python } from "./calls";
import type { Sitting } from "./sitting";

export const gameName = (path: string) => path.replace(/\.(ya?ml|json)$/i, "");

export function showUnderRules(path: string): void {
  openRules.value = path;
  screen.value = "rules";
  queueMicrotask(() => document.querySelector<HTMLElement>("nav [aria-current]")?.focus());
}

/** For a change of files that may take a while, or be refused. */
function useWork() {
  const [isBusy, setBusy] = useState(false);
  const [problems, setProblems] = useState<Problem[]>([]);
  async function run(work: () => Promise<unknown>) {
    if (isBusy) return;
    setBusy(true);
    setProblems(await exclusively(work).then(() => [], problemsOf));
    setBusy(false);
  }
  return { isBusy, problems, run };
}

export function GameList() {
  const others = library.value.filter(({ name, role }) => role === "game" && name !== openGame.value);
  if (!others.length) return null;
  return (
    <>
      <h3>Go on with</h3>
      <div class="table-tiles">
        {others.map(({ name }) => (
          <button key={name} type="button" class="table-tile" onClick={() => (openGame.value = name)}>
            <b>{gameName(name)}</b>
          </button>
        ))}
      </div>
    </>
  );
}

export function NewGame() {
  const { isBusy, problems, run } = useWork();
  const [chosen, setChosen] = useState<string | null>(null);
  const rules = chosen ?? library.value.find(({ role }) => role === "ruleset")?.name ?? null;
  const start = (rules: string, with_party: boolean) =>
    run(async () => (openGame.value = await python.start({ rules, with_party })));
  return (
    <>
      <h3>Start with an example party</h3>
      <div class="table-tiles" aria-busy={isBusy}>
        {library.value
          .filter(({ bundled }) => bundled)
          .map(({ name, title }) => {
            const [game, ...edition] = title.split(", ");
            return (
              <button key={name} type="button" class="table-tile" onClick={() => start(name, true)}>
                <b>{game}</b> <span class="soft">{edition.join(", ")}</span>
              </button>
            );
          })}
      </div>
      <h3>Or start with nobody</h3>
      <div class="table-pair">
        <RulesPicker label="Rules of the new game" value={rules} onChange={setChosen} />
        <button type="button" onClick={() => rules && start(rules, false)}>
          Start empty
        </button>
      </div>
      <div role="status">
        {isBusy ? <p class="table-waiting">Setting the table…</p> : <Problems problems={problems} />}
      </div>
    </>
  );
}

export function GameDialog({ sitting, onClose }: { sitting: Sitting; onClose: () => void }) {
  const { path } = sitting;
  const { isBusy, problems, run } = useWork();
  const rules = sitting.view.value?.rules ?? null;
  const id = useId();
  return (
    <Dialog title={gameName(path)} onClose={onClose}>
      <div class="field">
        <label for={id}>Rules</label>
        <RulesPicker
          id={id}
          value={rules}
          nothing={rules ? undefined : "–"}
          onChange={(rules) => rules && run(() => python.changeRules({ path, rules }))}
        />
      </div>
      <div role="status" class="table-status">
        {isBusy && <p class="soft">Checking the sheets against these rules…</p>}
        {!isBusy && problems.length > 0 && <p>The game does not fit those rules, so it keeps its own.</p>}
        {!isBusy && <Problems problems={problems} />}
      </div>
      <div class="row">
        {rules && <BookButton rules={rules} game={path} />}
        <button
          type="button"
          onClick={() => {
            onClose();
            showUnderRules(path);
          }}
        >
          Edit the file
        </button>
      </div>
      <GameList />
      <NewGame />
    </Dialog>
  );
}
