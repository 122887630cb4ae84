import "./form.css";
import { Plus, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Chips, Menu, Stepper, Switch, TextBox } from "./inputs";
import { firstValue, type InputField, type InputProps, nextItem, partsOf } from "./types";

interface FieldProps extends Pick<InputProps, "value" | "onChange" | "live"> {
  field: InputField;
  /** More to stand beside the control. */
  children?: ComponentChildren;
}

const MOST_CHIPS = 12;
const MOST_ITEMS = 100;
const YES_OR_NO = [
  { value: "true", label: "yes" },
  { value: "false", label: "no" },
];

/** A labelled control for a value of any declared type. Put several in a `div` of the class `fields`. */
export function Field({ field, children, ...rest }: FieldProps) {
  const id = useId();
  const input = <Input id={id} label={field.label} control={field.control} {...rest} />;
  const doc = field.doc && <p class="soft">{field.doc}</p>;
  if (field.control.widget === "list" || field.control.widget === "record") {
    return (
      <fieldset class="field whole">
        <legend>{field.label}</legend>
        {doc}
        {input}
        {children}
      </fieldset>
    );
  }
  return (
    <div class="field">
      <label for={id}>{field.label}</label>
      <div class="field-input">
        {input}
        {children}
      </div>
      {doc}
    </div>
  );
}

export function Input(props: InputProps) {
  const { widget, options, low, high, item, optional } = props.control;
  switch (widget) {
    case "number":
      return low !== null && high !== null && options.length === high - low + 1 ? (
        <Menu {...props} />
      ) : (
        <Stepper {...props} />
      );
    case "choice":
      return <Menu {...props} />;
    case "switch":
      return optional ? <Menu {...props} control={{ ...props.control, options: YES_OR_NO }} /> : <Switch {...props} />;
    case "text":
    case "expression":
      return <TextBox {...props} />;
    case "list": {
      const isOfFew = item?.widget === "choice" && !item.optional && item.options.length <= MOST_CHIPS;
      return isOfFew && (low ?? 0) < (high ?? Infinity) ? <Chips {...props} /> : <ListInput {...props} />;
    }
    case "record":
      return <RecordInput {...props} />;
  }
}

function ListInput({ id, label, control, value, onChange, live }: InputProps) {
  const { item, low, high, optional } = control;
  const items = Array.isArray(value) ? value : [];
  if (!item) return null;
  return (
    <div class="list-input">
      {items.slice(0, MOST_ITEMS).map((each, index) => (
        <div key={index} class="field-input">
          <Input
            id={`${id}-${index}`}
            label={`${label} ${index + 1}`}
            control={item}
            value={each}
            live={live}
            onChange={(changed) => onChange(items.with(index, changed))}
          />
          <button
            type="button"
            class="quiet icon"
            aria-label={`Remove ${label} ${index + 1}`}
            disabled={!optional && items.length <= (low ?? 0)}
            onClick={() => onChange(optional && items.length <= (low || 1) ? null : items.toSpliced(index, 1))}
          >
            <X />
          </button>
        </div>
      ))}
      {items.length > MOST_ITEMS && <p class="soft">And {items.length - MOST_ITEMS} more.</p>}
      <button
        type="button"
        class="quiet"
        aria-label={`Add to ${label}`}
        disabled={items.length >= (high ?? Infinity)}
        onClick={() =>
          onChange(
            value === null && low ? firstValue({ ...control, optional: false }) : [...items, nextItem(item, items)],
          )
        }
      >
        <Plus />
        Add
      </button>
    </div>
  );
}

function RecordInput({ label, control, value, onChange, live }: InputProps) {
  const parts = partsOf(value);
  if (value === null && control.optional) {
    const fill = () => onChange(firstValue({ ...control, optional: false }));
    return (
      <button type="button" class="quiet field-toggle" aria-label={`Fill in ${label}`} onClick={fill}>
        <Plus />
        Fill in
      </button>
    );
  }
  return (
    <div class="fields">
      {control.fields.map((field) => (
        <Field
          key={field.name}
          field={field}
          value={Object.hasOwn(parts, field.name) ? parts[field.name] : field.initial}
          live={live}
          onChange={(part) => onChange({ ...parts, [field.name]: part })}
        />
      ))}
      {control.optional && (
        <button type="button" class="quiet field-toggle" aria-label={`Clear ${label}`} onClick={() => onChange(null)}>
          <X />
          Clear
        </button>
      )}
    </div>
  );
}
