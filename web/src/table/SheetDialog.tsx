/** A sheet to edit. Each edit is a play of its own. */

import { Trash2 } from "lucide-preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/form/Field";
import { type Entered, type InputField, partsOf } from "../ui/form/types";
import { Problems } from "../ui/Problems";
import { titleOf } from "./Party";
import { useRefusal } from "./PlayForm";
import type { Sitting } from "./sitting";

interface Place {
  sitting: Sitting;
  sheet: string;
  names: string[];
  saved: Entered;
}

const MOST_UNFOLDED = 12; // parts of a record

export function SheetDialog({ sitting }: { sitting: Sitting }) {
  const [view, id] = [sitting.view.value, sitting.openSheet.value];
  const card = view?.sheets.find((each) => each.id === id);
  const form = sitting.forms.value?.kinds.find(({ kind }) => kind === card?.kind);
  const [isExplained, setExplained] = useState(false);
  const close = () => (sitting.openSheet.value = null);
  useEffect(() => {
    if (!card) close();
  }, [card]);
  if (!card || !form || view?.sheet !== id || !view.values) return null;
  const { values } = view;
  const at = (name: string): Place => ({ sitting, sheet: card.id, names: [name], saved: values[name] ?? null });
  const fields = (hidden: boolean) => (
    <div class="fields">
      {form.fields
        .filter((field) => field.hidden === hidden)
        .toSorted((one, other) => Number(isCompound(one)) - Number(isCompound(other)))
        .map((field) => (
          <SheetField key={field.name} field={field} {...at(field.name)} />
        ))}
    </div>
  );
  function finish() {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur(); // enters what is half typed
    close();
  }
  function remove() {
    finish();
    sitting.playLine(`remove(${id})`);
  }
  return (
    <Dialog title={titleOf(card)} onClose={finish} wide>
      <div class="table-sheet-head">
        {card.kind && (
          <button type="button" class="quiet" aria-label={`Remove ${card.name}`} onClick={remove}>
            <Trash2 />
            Remove
          </button>
        )}
        <button type="button" class="chip" aria-pressed={isExplained} onClick={() => setExplained(!isExplained)}>
          Explain the fields
        </button>
      </div>
      <fieldset
        class={isExplained ? "table-sheet explained stack" : "table-sheet stack"}
        disabled={view.problems.length > 0}
      >
        {fields(false)}
        {form.notes && <Notes {...at(form.notes)} />}
        {form.fields.some(({ hidden }) => hidden) && (
          <details class="table-fold">
            <summary>Bookkeeping</summary>
            {fields(true)}
          </details>
        )}
      </fieldset>
    </Dialog>
  );
}

const isCompound = ({ control }: InputField) => control.widget === "list" || control.widget === "record";

/** What was entered shows at once, and stands until all the edits on their way are saved or refused. */
function useEdits({ sitting, sheet, names, saved }: Place) {
  const [ahead, setAhead] = useState<{ value: Entered } | null>(null);
  const { problems, report } = useRefusal(sitting, "The edit was not saved.");
  const underWay = useRef(0);
  async function edit(value: Entered) {
    setAhead({ value });
    underWay.current++;
    const played = await sitting.play({ kind: "edit", sheet, names, value });
    await sitting.settled();
    report(played.problems);
    if (!--underWay.current) setAhead(null);
  }
  const refusal = problems.length > 0 && (
    <div class="table-refusal" role="alert">
      <Problems problems={problems} />
    </div>
  );
  return { value: ahead ? ahead.value : saved, edit, refusal };
}

function SheetField({ field, ...place }: Place & { field: InputField }) {
  const { widget, optional, fields } = field.control;
  if (widget !== "record" || optional) return <SingleField field={field} {...place} />;
  const parts = partsOf(place.saved);
  const unusual = fields.filter(({ name, initial }) => typeof parts[name] === "string" && parts[name] !== initial);
  return (
    <details class="table-fold table-record" open={fields.length <= MOST_UNFOLDED}>
      <summary>
        {field.label} <span class="soft">{unusual.map(({ name, label }) => `${label} ${parts[name]}`).join(", ")}</span>
      </summary>
      {field.doc && <p class="table-about soft">{field.doc}</p>}
      <fieldset class="fields" aria-label={field.label}>
        {fields.map((part) => (
          <SheetField
            key={part.name}
            {...place}
            field={part}
            names={[...place.names, part.name]}
            saved={parts[part.name] ?? null}
          />
        ))}
      </fieldset>
    </details>
  );
}

function SingleField({ field, ...place }: Place & { field: InputField }) {
  const { value, edit, refusal } = useEdits(place);
  return (
    <>
      <Field field={field} value={value} onChange={edit} />
      {refusal}
    </>
  );
}

/** A text that was refused stays in the box, so that it is not lost. */
function Notes(place: Place) {
  const id = useId();
  const { value, edit, refusal } = useEdits(place);
  const [draft, setDraft] = useState<string | null>(null);
  const text = String(value ?? "");
  useEffect(() => setDraft((now) => (now === place.saved ? null : now)), [place.saved]);
  return (
    <div class="field">
      <label for={id}>Notes</label>
      <textarea
        id={id}
        rows={3}
        value={draft ?? text}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onBlur={() => (draft === null || draft === text ? setDraft(null) : edit(draft))}
      />
      {refusal}
    </div>
  );
}
