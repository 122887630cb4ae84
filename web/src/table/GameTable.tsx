import { ChevronDown, Swords, UserPlus } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../engine/messages";
import { files } from "../store/files";
import { Dialog } from "../ui/Dialog";
import { Switch } from "../ui/form/inputs";
import { Problems } from "../ui/Problems";
import { ActionDialog } from "./ActionDialog";
import { ActionList } from "./ActionList";
import { AddDialog } from "./AddDialog";
import type { ActionForm, SheetCard } from "./calls";
import { keepFocus } from "./focus";
import { GameDialog, gameName, showUnderRules } from "./Games";
import { ignoreHeldEnter } from "./gestures";
import { realDice, recentAmong } from "./habits";
import { Party } from "./Party";
import { PlayLine } from "./PlayLine";
import { QuestionDialog } from "./QuestionDialog";
import { SheetDialog } from "./SheetDialog";
import { Story } from "./Story";
import { Sitting } from "./sitting";

/** `actor` is the sheet that was tapped on the way. */
type Opened =
  | { dialog: "game" | "add" }
  | { dialog: "actions"; actor?: SheetCard }
  | { dialog: "action"; name: string; actor?: SheetCard };

export function GameTable({ path }: { path: string }) {
  const [sitting] = useState(() => new Sitting(path));
  const [opened, open] = useState<Opened | null>(null);
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (root.current ? keepFocus(root.current) : undefined), []);
  useEffect(() => sitting.watch(), []);
  const close = () => open(null);
  const view = sitting.view.value;
  const problems = sitting.trouble.value.length ? sitting.trouble.value : (view?.problems ?? []);
  const forms = problems.length ? null : sitting.forms.value;
  const actions = forms?.actions ?? [];
  const action = opened?.dialog === "action" && actions.find(({ name }) => name === opened.name);
  const pick = ({ name }: ActionForm, actor?: SheetCard) => open({ dialog: "action", name, actor });
  return (
    <div ref={root} class="filling table" onKeyDownCapture={ignoreHeldEnter}>
      <div class="table-bar">
        <h2>
          <button type="button" class="quiet" aria-haspopup="dialog" onClick={() => open({ dialog: "game" })}>
            <span>{gameName(path)}</span>
            <ChevronDown />
          </button>
        </h2>
        <label for="table-real-dice">Real dice</label>
        <Switch
          id="table-real-dice"
          label="Real dice"
          value={String(realDice.value)}
          onChange={(value) => (realDice.value = value === "true")}
        />
        <button type="button" class="quiet" disabled={!forms} onClick={() => open({ dialog: "add" })}>
          <UserPlus />
          Add
        </button>
      </div>
      <section class="table-party" aria-label="Party">
        {problems.length > 0 && <Broken path={path} problems={problems} />}
        {!view && !problems.length && <p class="table-waiting">Setting the table…</p>}
        {view && (
          <Party
            sitting={sitting}
            onAct={(actor) => open({ dialog: "actions", actor })}
            onAdd={forms ? () => open({ dialog: "add" }) : undefined}
          />
        )}
      </section>
      <div class="table-middle card">
        <Story sitting={sitting} />
        <PlayLine sitting={sitting}>
          <button
            type="button"
            class="primary table-narrow"
            disabled={!actions.length}
            onClick={() => open({ dialog: "actions" })}
          >
            <Swords />
            Actions
          </button>
          <div class="table-strip">
            {recentAmong(actions).map((each) => (
              <button key={each.name} type="button" class="chip" onClick={() => pick(each)}>
                {each.label}
              </button>
            ))}
          </div>
        </PlayLine>
      </div>
      <section class="table-actions card" aria-label="Actions">
        {problems.length > 0 && <p class="soft">The actions come back once the game is mended.</p>}
        {forms && <ActionList actions={actions} onPick={(each) => pick(each)} />}
      </section>
      {opened?.dialog === "game" && <GameDialog sitting={sitting} onClose={close} />}
      {opened?.dialog === "add" && forms && <AddDialog sitting={sitting} originals={forms.originals} onClose={close} />}
      {opened?.dialog === "actions" && (
        <Dialog title={opened.actor?.name ?? "Actions"} onClose={close}>
          <ActionList actions={actions} actor={opened.actor} inDialog onPick={(each) => pick(each, opened.actor)} />
        </Dialog>
      )}
      {action && <ActionDialog sitting={sitting} action={action} actor={opened.actor} onClose={close} />}
      <SheetDialog sitting={sitting} />
      {sitting.asking.value && <QuestionDialog {...sitting.asking.value} />}
    </div>
  );
}

function Broken({ path, problems }: { path: string; problems: Problem[] }) {
  const file = problems.map(({ file }) => file).find((file) => file && files.value.has(file)) ?? path;
  return (
    <div class="table-broken stack" role="alert">
      <div class="table-pair">
        <p>Nothing can be played until this is mended.</p>
        <button type="button" class="primary" onClick={() => showUnderRules(file)}>
          Open the file
        </button>
      </div>
      <Problems problems={problems} />
    </div>
  );
}
