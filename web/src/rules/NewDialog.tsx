import { useState } from "preact/hooks";
import type { Remote } from "../engine/lane";
import { quick } from "../engine/lanes";
import { freePath, writeText } from "../store/files";
import { Dialog } from "../ui/Dialog";
import { announce } from "../ui/Notices";
import { Problems } from "../ui/Problems";
import { RulesPicker } from "../ui/RulesPicker";
import { isBundled } from "./names";
import { useAttempt } from "./useAttempt";

interface Props {
  base: string;
  onStarted: (path: string, isHouseRule: boolean) => void;
  onClose: () => void;
}

const starter: Remote<{ name: string; base: string | null }, string> = "editor.texts.starter";

const KINDS = [
  [true, "A house rule", "Holds only what you change in another game."],
  [false, "A game of your own", "Starts as a small, complete game, with notes on each part."],
] as const;

/** A file's name that any system accepts. */
const stemOf = (name: string) =>
  (name.replace(/\.ya?ml$/i, "").match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []).join("-").toLowerCase();

export function NewDialog({ base: suggested, onStarted, onClose }: Props) {
  const [isHouseRule, setHouseRule] = useState(true);
  const [base, setBase] = useState(suggested);
  const [name, setName] = useState("");
  const usual = isHouseRule ? `my-${isBundled(base) ? base : "house-rule"}` : "my-game";
  const path = freePath(`${stemOf(name) || usual}.yaml`);
  const { pending, problems, submit } = useAttempt(async (signal) => {
    const given = { name: path.replace(/\.yaml$/, ""), base: isHouseRule ? base : null };
    const text = await quick.call(starter, given, { signal });
    const free = freePath(path);
    writeText(free, text);
    announce(`${free} is started, and open.`);
    onStarted(free, isHouseRule);
    onClose();
  });
  return (
    <Dialog title="New rules" onClose={onClose}>
      <form class="stack rules-form" onSubmit={submit}>
        <fieldset class="rules-kinds" aria-label="What to start">
          {KINDS.map(([value, title, about]) => (
            <label key={title}>
              <input type="radio" name="kind" checked={isHouseRule === value} onChange={() => setHouseRule(value)} />
              <b>{title}</b>
              <span class="soft">{about}</span>
            </label>
          ))}
        </fieldset>
        {isHouseRule && (
          <>
            <label for="rules-base">Game to change</label>
            <RulesPicker id="rules-base" value={base} onChange={(chosen) => setBase(chosen ?? base)} />
          </>
        )}
        <label for="rules-name">Name</label>
        <input
          id="rules-name"
          value={name}
          placeholder={usual}
          maxLength={60}
          autocomplete="off"
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <div role="alert">
          <Problems problems={problems} />
        </div>
        <div class="row">
          <span class="soft">Kept in this browser as {path}</span>
          <button type="submit" class="primary">
            {pending ? "Starting…" : "Start"}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
