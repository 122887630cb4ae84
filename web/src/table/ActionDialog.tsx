import { ChevronDown, ChevronUp } from "lucide-preact";
import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import type { Entered, InputField } from "../ui/form/types";
import { parameterFor } from "./ActionList";
import type { ActionForm, SheetCard, Values } from "./calls";
import { blank, Parameter, PlayForm } from "./PlayForm";
import type { Sitting } from "./sitting";

interface Props {
  sitting: Sitting;
  action: ActionForm;
  actor?: SheetCard;
  onClose: () => void;
}

const MOST_PHRASES = 10;
const SHORT_DOC = 140; // characters

/** How each action was last played: by anyone, and by each sheet. */
const lastTime = new Map<string, { values: Values; isUnfolded: boolean }>();

const isOffered = (value: Entered, control: InputField["control"]): boolean =>
  Array.isArray(value)
    ? value.every((item) => control.item && isOffered(item, control.item))
    : control.widget !== "choice" || control.options.some((option) => option.value === value);

/** Required parameters start as they last were. The others start afresh, since they often spend something. */
function startingValues(action: ActionForm, actor: SheetCard | undefined, last: Values = {}): Values {
  const own = actor && parameterFor(action, actor);
  const start = (field: InputField): Entered => {
    if (actor && field === own) return field.control.item ? [actor.id] : actor.id;
    if (!field.required) return field.initial;
    const was = Object.hasOwn(last, field.name) ? last[field.name] : null;
    return was && was !== actor?.id && isOffered(was, field.control) ? was : blank(field);
  };
  return Object.fromEntries(action.fields.map((field) => [field.name, start(field)]));
}

/** Those of the sheets that the form names come first, and then the shared ones. */
function phrasesFor(sheets: SheetCard[], named: Entered[]): string[] {
  const rank = ({ id, kind }: SheetCard) => (named.includes(id) ? 0 : kind ? 2 : 1);
  const phrases = sheets.toSorted((one, other) => rank(one) - rank(other)).flatMap(({ phrases }) => phrases);
  return [...new Set(phrases)].slice(0, MOST_PHRASES);
}

function Doc({ text }: { text: string }) {
  const [isWhole, setWhole] = useState(text.length <= SHORT_DOC);
  return (
    <div class={isWhole ? "table-doc" : "table-doc cut"}>
      <p class="soft">{text}</p>
      {text.length > SHORT_DOC && (
        <button
          type="button"
          class="quiet icon"
          aria-label="Show the whole rule"
          aria-expanded={isWhole}
          onClick={() => setWhole(!isWhole)}
        >
          {isWhole ? <ChevronUp /> : <ChevronDown />}
        </button>
      )}
    </div>
  );
}

export function ActionDialog({ sitting, action, actor, onClose }: Props) {
  const keyFor = (id: Entered) => JSON.stringify([sitting.path, action.name, id]);
  const last = lastTime.get(keyFor(actor?.id ?? null)) ?? lastTime.get(keyFor(null));
  const [values, setValues] = useState(() => startingValues(action, actor, last?.values));
  const [isUnfolded, setUnfolded] = useState(last?.isUnfolded ?? false);
  const own = actor && parameterFor(action, actor);
  const first = action.fields.filter((field) => field.required || field.name === own?.name);
  const folded = action.fields.filter((field) => !first.includes(field));
  const given = action.fields.filter(
    ({ name, required, initial }) => required || JSON.stringify(values[name]) !== JSON.stringify(initial),
  );
  const parameter = (field: InputField) => (
    <Parameter
      key={field.name}
      field={field}
      value={values[field.name] ?? null}
      phrases={phrasesFor(sitting.view.value?.sheets ?? [], Object.values(values))}
      onChange={(value) => setValues((now) => ({ ...now, [field.name]: value }))}
    />
  );
  function done() {
    for (const id of [null, values[action.for_sheets[0] ?? ""] ?? null])
      lastTime.set(keyFor(id), { values, isUnfolded });
    onClose();
  }
  return (
    <Dialog title={action.label.replace(/^./, (letter) => letter.toUpperCase())} onClose={onClose}>
      <PlayForm
        sitting={sitting}
        move={{
          kind: "action",
          action: action.name,
          values: Object.fromEntries(given.map(({ name }) => [name, values[name] ?? null])),
        }}
        required={action.fields.filter(({ required }) => required)}
        verb="Play"
        onDone={done}
      >
        {action.doc && <Doc text={action.doc} />}
        {first.length > 0 && <div class="fields">{first.map(parameter)}</div>}
        {folded.length > 0 && (
          <details class="table-fold" open={isUnfolded} onToggle={(event) => setUnfolded(event.currentTarget.open)}>
            <summary>
              More <span class="soft">{folded.map(({ label }) => label).join(", ")}</span>
            </summary>
            <div class="fields">{folded.map(parameter)}</div>
          </details>
        )}
      </PlayForm>
    </Dialog>
  );
}
