import { useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/form/Field";
import type { Entered, FormControl, InputField } from "../ui/form/types";
import type { SheetOrigin, Values } from "./calls";
import { blank, Parameter, PlayForm } from "./PlayForm";
import type { Sitting } from "./sitting";

interface Props {
  sitting: Sitting;
  originals: SheetOrigin[];
  onClose: () => void;
}

function plainField(label: string, given: Partial<FormControl>): InputField {
  const plain = { about: label, optional: false, low: null, high: null, options: [], item: null, fields: [] };
  const control: FormControl = { widget: "choice", ...plain, ...given };
  return { name: label, label, doc: null, required: true, hidden: false, initial: null, control };
}

const NAME = plainField("name (optional)", { widget: "text" });
const COUNT = plainField("how many", { widget: "number", low: 1 });
const WORDING = { template: "", kind: "New ", copy: "Copy of " };

export function AddDialog({ sitting, originals, onClose }: Props) {
  const [place, setPlace] = useState(() =>
    originals.some(({ source }) => source === "copy") ? 0 : originals.findIndex(({ source }) => source === "kind"),
  );
  const [name, setName] = useState<Entered>("");
  const [count, setCount] = useState<Entered>("1");
  const [entered, setEntered] = useState<Values>({});
  const original = originals[place];
  if (!original) return null;
  const options = originals.map(({ source, label }, at) => ({ value: String(at), label: WORDING[source] + label }));
  const values = {
    ...Object.fromEntries(original.needs.map((field) => [field.name, blank(field)])),
    ...entered,
  };
  return (
    <Dialog title="Add to the game" onClose={onClose}>
      <PlayForm
        sitting={sitting}
        move={{ kind: "create", original: original.id, name: String(name ?? ""), count: String(count ?? ""), values }}
        required={original.needs}
        verb="Add"
        onDone={onClose}
      >
        <Parameter
          field={plainField("who", { options })}
          value={String(place)}
          onChange={(at) => {
            setPlace(Number(at));
            setEntered({});
          }}
        />
        <div class="fields">
          <Field field={NAME} value={name} onChange={setName} live />
          <Field field={COUNT} value={count} onChange={setCount} live />
          {original.needs.map((field) => (
            <Parameter
              key={field.name}
              field={field}
              value={values[field.name] ?? null}
              onChange={(value) => setEntered((now) => ({ ...now, [field.name]: value }))}
            />
          ))}
        </div>
      </PlayForm>
    </Dialog>
  );
}
