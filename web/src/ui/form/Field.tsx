import "./form.css";
import { Plus, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Chips, Menu, Stepper, Switch, TextBox } from "./inputs";
import { type Entered, firstValue, type InputField, type InputProps } from "./types";

interface FieldProps extends Pick<InputProps, "value" | "onChange" | "live"> {
  field: InputField;
  /** More to stand beside the control. */
  children?: ComponentChildren;
}

const MOST_CHIPS = 12;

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
  const { widget, options, low, high, item } = props.control;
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
      return <Switch {...props} />;
    case "text":
    case "expression":
      return <TextBox {...props} />;
    case "list": {
      const items = Array.isArray(props.value) ? props.value : [];
      const isSet = item?.widget === "choice" && !low && new Set(items).size === items.length;
      return isSet && item.options.length <= MOST_CHIPS ? <Chips {...props} /> : <ListInput {...props} />;
    }
    case "record":
      return <RecordInput {...props} />;
  }
}

function ListInput({ id, label, control: { item, low, high }, value, onChange, live }: InputProps) {
  const items = Array.isArray(value) ? value : [];
  if (!item) return null;
  const unused = item.widget === "choice" && item.options.find((option) => !items.includes(option.value));
  return (
    <div class="list-input">
      {items.map((each, index) => (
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
            disabled={items.length <= (low ?? 0)}
            onClick={() => onChange(items.toSpliced(index, 1))}
          >
            <X />
          </button>
        </div>
      ))}
      <button
        type="button"
        class="quiet"
        aria-label={`Add to ${label}`}
        disabled={items.length >= (high ?? Infinity)}
        onClick={() => onChange([...items, unused ? unused.value : firstValue(item)])}
      >
        <Plus />
        Add
      </button>
    </div>
  );
}

function RecordInput({ control, value, onChange, live }: InputProps) {
  const parts: Record<string, Entered> = value && typeof value === "object" && !Array.isArray(value) ? value : {};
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
    </div>
  );
}
