/** Forms, as dicewright/browser/forms.py describes them. */

/** A tree like the value. Each leaf is an expression, or a text as it was typed. Null was left empty. */
export type Entered = string | Entered[] | { [name: string]: Entered } | null;

export interface MenuItem {
  value: string;
  label: string;
}

export interface FormControl {
  widget: "number" | "choice" | "switch" | "text" | "expression" | "list" | "record";
  about: string;
  optional: boolean;
  low: number | null;
  high: number | null;
  options: MenuItem[];
  item: FormControl | null;
  fields: InputField[];
  /** What it means when it is empty, if not none. */
  unset?: string;
}

export interface InputField {
  name: string;
  label: string;
  doc: string | null;
  required: boolean;
  hidden: boolean;
  initial: Entered;
  control: FormControl;
}

export interface InputProps {
  id: string;
  label: string;
  control: FormControl;
  value: Entered;
  onChange: (value: Entered) => void;
  /** Typing counts at each key. Otherwise it counts at Enter, or on leaving the box. */
  live?: boolean;
}

/** A value to start from, where the field has no default. */
export function firstValue(control: FormControl): Entered {
  if (control.optional) return null;
  switch (control.widget) {
    case "number":
      return String(Math.min(Math.max(0, Math.ceil(control.low ?? 0)), Math.floor(control.high ?? Infinity)));
    case "choice":
      return control.options[0]?.value ?? null;
    case "switch":
      return "false";
    case "text":
      return "";
    case "expression":
      return "0";
    case "list": {
      const items: Entered[] = [];
      while (control.item && items.length < Math.min(control.low ?? 0, 50)) items.push(nextItem(control.item, items));
      return items;
    }
    case "record":
      return Object.fromEntries(control.fields.map((field) => [field.name, startOf(field)]));
  }
}

/** A value to add to a list: a choice that it does not have yet, if there is one. */
export function nextItem(item: FormControl, items: Entered[]): Entered {
  const unused = item.widget === "choice" && item.options.find(({ value }) => !items.includes(value));
  return unused ? unused.value : firstValue(item);
}

export const partsOf = (value: Entered): Record<string, Entered> =>
  value && typeof value === "object" && !Array.isArray(value) ? value : {};

const startOf = (field: InputField): Entered => (field.required ? firstValue(field.control) : field.initial);
