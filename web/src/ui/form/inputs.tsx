/** The controls for single values. */

import { Minus, Plus } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import type { InputProps } from "./types";

const leaf = (value: InputProps["value"]) => (typeof value === "string" ? value : "");

/** What is being typed stands until it is entered, whatever the value does meanwhile. */
export function TextBox({ id, label, control, value, onChange, live }: InputProps) {
  const [draft, setDraft] = useState<string | null>(null);
  const enter = (text: string) => onChange(text || (control.widget === "text" && !control.optional ? "" : null));
  const finish = () => {
    if (draft !== null && draft !== leaf(value)) enter(draft);
    setDraft(null);
  };
  const isCounting = control.widget === "number" && control.low !== null && control.low >= 0;
  if (leaf(value).includes("\n")) {
    const type = (event: { currentTarget: HTMLTextAreaElement }) =>
      (live ? enter : setDraft)(event.currentTarget.value);
    return <textarea id={id} aria-label={label} value={draft ?? leaf(value)} onInput={type} onBlur={finish} />;
  }
  return (
    <input
      id={id}
      type="text"
      aria-label={label}
      title={control.about}
      placeholder={control.unset && "–"}
      inputMode={isCounting ? "decimal" : "text"}
      autocomplete="off"
      spellcheck={control.widget === "text"}
      value={draft ?? leaf(value)}
      onInput={(event) => (live ? enter : setDraft)(event.currentTarget.value)}
      onBlur={finish}
      onKeyDown={(event) => event.key === "Enter" && finish()}
    />
  );
}

export function Stepper(props: InputProps) {
  const { label, control, value, onChange } = props;
  const [numerator = 0, denominator = 1] = leaf(value).split("/").map(Number);
  const number = numerator / denominator;
  const isEmpty = !leaf(value);
  const [low, high] = [control.low ?? -Infinity, control.high ?? Infinity];
  const [canFall, canRise] = [isEmpty || number > low, isEmpty || number < high];
  const latest = useRef(number); // a tap may come before the last one is drawn
  latest.current = number;
  function step(by: number) {
    const tidy = (rough: number) => Number(rough.toFixed(9));
    const stepped = latest.current + by;
    latest.current = Math.min(high, Math.max(low, stepped));
    const staysFraction = denominator !== 1 && latest.current === stepped; // a third has no exact decimal
    onChange(staysFraction ? `${tidy(stepped * denominator)}/${denominator}` : String(tidy(latest.current)));
  }
  return (
    <span class="stepper">
      <button
        type="button"
        class="icon"
        aria-label={`Less ${label}`}
        aria-disabled={!canFall}
        onClick={() => canFall && step(-1)}
      >
        <Minus />
      </button>
      <TextBox {...props} />
      <button
        type="button"
        class="icon"
        aria-label={`More ${label}`}
        aria-disabled={!canRise}
        onClick={() => canRise && step(1)}
      >
        <Plus />
      </button>
    </span>
  );
}

export function Menu({ id, label, control, value, onChange }: InputProps) {
  return (
    <select
      id={id}
      aria-label={label}
      value={leaf(value)}
      onChange={(event) => onChange(event.currentTarget.value || null)}
    >
      {(control.optional || value === null) && (
        <option value="">{control.unset ?? (control.optional ? "none" : "–")}</option>
      )}
      {control.options.map((option) => (
        <option key={option.value} value={option.value}>
          {control.widget === "number" ? `${option.value} · ${option.label}` : option.label}
        </option>
      ))}
    </select>
  );
}

export function Switch({ id, label, value, onChange }: Omit<InputProps, "control">) {
  return (
    <input
      id={id}
      type="checkbox"
      role="switch"
      aria-label={label}
      aria-checked={value === "true"}
      checked={value === "true"}
      onChange={(event) => onChange(String(event.currentTarget.checked))}
    />
  );
}

/** A list of a few choices, in the order in which they were tapped. One that is in it can be put in again. */
export function Chips({ control, value, onChange }: InputProps) {
  const items = Array.isArray(value) ? value : [];
  const isFull = items.length >= (control.high ?? Infinity);
  function takeOut(item: string) {
    const rest = items.toSpliced(items.lastIndexOf(item), 1);
    onChange(control.optional && !rest.length ? null : rest);
  }
  return (
    <div class="row">
      {control.item?.options.map(({ value: item, label }) => {
        const count = items.filter((each) => each === item).length;
        const add = () => onChange([...items, item]);
        return (
          <span key={item} class="chip-pair">
            <button
              type="button"
              class="chip"
              aria-pressed={count > 0}
              disabled={isFull && !count}
              onClick={count ? () => takeOut(item) : add}
            >
              {count > 1 ? `${label} ×${count}` : label}
            </button>
            {count > 0 && !isFull && (
              <button type="button" class="chip" aria-label={`${label} once more`} title="Once more" onClick={add}>
                <Plus />
              </button>
            )}
          </span>
        );
      })}
      {control.unset && value === null && <span class="soft">{control.unset}</span>}
      {!control.item?.options.length && <span class="soft">There is none to choose.</span>}
    </div>
  );
}
