/** The parts of a form that ends in a play. */

import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { problem } from "../engine/failures";
import type { Problem } from "../engine/messages";
import { Field } from "../ui/form/Field";
import { type Entered, firstValue, type InputField, type MenuItem } from "../ui/form/types";
import { Problems } from "../ui/Problems";
import type { Move, Values } from "./calls";
import { hasKeyboard } from "./gestures";
import { Playing } from "./Playing";
import type { Sitting } from "./sitting";

interface FormProps {
  sitting: Sitting;
  move: Move & { values: Values };
  /** Those that must be filled in. */
  required: InputField[];
  verb: string;
  onDone: () => void;
  children: ComponentChildren;
}

const MOST_BUTTONS = 20;
const TO_FILL_IN = ".table-picks:not(:has(:checked)) input, .fields :is(select, [type=text], .chip)";

/** Nobody typed the expression that a form stands for, so it is not quoted back. */
const withoutSource = (problems: Problem[]) => problems.map((each) => ({ ...each, source_line: null, file: null }));

/** Why a form's play was refused. If the form has been closed meanwhile, the story tells it, after the `lead`. */
export function useRefusal(sitting: Sitting, lead: string) {
  const [problems, setProblems] = useState<Problem[]>([]);
  const isShown = useRef(true);
  useEffect(() => () => (isShown.current = false), []);
  function report(found: Problem[]) {
    if (isShown.current) setProblems(withoutSource(found));
    else if (found.length) sitting.refuse(lead, withoutSource(found));
  }
  return { problems, report, isShown };
}

/** What a required field still needs, in a message. */
function lackOf({ label, control }: InputField, value: Entered | undefined): string | undefined {
  const isTooShort = Array.isArray(value) && value.length < (control.low ?? 0);
  if (!isTooShort && (value !== null || control.optional)) return undefined;
  const { widget, options, about } = control.item ?? control;
  if (widget === "choice" && !options.length) return `add ${about} to the game first`;
  if (isTooShort) return `give at least ${control.low} for “${label}”`;
  return `${widget === "choice" ? "choose" : "fill in"} “${label}” first`;
}

export function PlayForm({ sitting, move, required, verb, onDone, children }: FormProps) {
  const { problems, report, isShown } = useRefusal(sitting, "Nothing was played.");
  const isPlaying = useRef(false);
  const form = useRef<HTMLFormElement>(null);
  const lack = required.map((field) => lackOf(field, move.values[field.name])).find(Boolean);
  useEffect(() => {
    if (hasKeyboard()) form.current?.querySelector<HTMLElement>(lack ? TO_FILL_IN : "[type=submit]")?.focus();
  }, []);
  async function submit(event: Event) {
    event.preventDefault();
    if (lack) return report([problem("missing", lack)]);
    if (isPlaying.current) return;
    isPlaying.current = true;
    const played = await sitting.play(move);
    isPlaying.current = false;
    report(played.problems);
    if (played.isDone && isShown.current) onDone();
  }
  return (
    <form ref={form} class="stack" onSubmit={submit}>
      {children}
      <div class="table-submit">
        <div role="alert">
          <Problems problems={problems} />
        </div>
        <button type="submit" class="primary">
          {verb}
        </button>
        <Playing sitting={sitting} />
      </div>
    </form>
  );
}

/** What a required field starts as. A choice is left open, so that nobody is attacked by default. */
export function blank({ control }: InputField): Entered {
  if (control.widget === "text" || control.widget === "expression") return null;
  if (control.item?.widget === "choice") return [];
  return control.widget === "choice" && control.options.length > 1 ? null : firstValue(control);
}

interface PickProps {
  label: string;
  doc?: string | null;
  options: MenuItem[];
  value: Entered;
  onChange: (value: string) => void;
}

/** One of a few, in one tap. */
function Pick({ label, doc, options, value, onChange }: PickProps) {
  const group = useId();
  return (
    <fieldset class="field whole">
      <legend>{label}</legend>
      <div class="table-picks">
        {options.map((option) => (
          <label key={option.value}>
            <input type="radio" name={group} checked={option.value === value} onChange={() => onChange(option.value)} />
            {option.label}
          </label>
        ))}
        {!options.length && <p class="soft">There is none in the game yet.</p>}
      </div>
      {doc && <p class="soft">{doc}</p>}
    </fieldset>
  );
}

interface ParameterProps {
  field: InputField;
  value: Entered;
  /** Offered for a required text. */
  phrases?: string[];
  onChange: (value: Entered) => void;
}

export function Parameter({ field, value, phrases = [], onChange }: ParameterProps) {
  const { widget, options, optional } = field.control;
  if (field.required && widget === "choice" && !optional && options.length <= MOST_BUTTONS) {
    return <Pick label={field.label} doc={field.doc} options={options} value={value} onChange={onChange} />;
  }
  if (!field.required && field.initial === null && !optional) {
    const control = { ...field.control, optional: true, unset: "as usual" }; // the rules work the default out
    return <Field field={{ ...field, control }} value={value} onChange={onChange} live />;
  }
  if (!field.required || widget !== "text" || !phrases.length)
    return <Field field={field} value={value} onChange={onChange} live />;
  return (
    <div class="table-phrased">
      <Field field={field} value={value} onChange={onChange} live />
      <div class="table-picks">
        {phrases.map((phrase) => (
          <button
            key={phrase}
            type="button"
            class="chip"
            aria-pressed={phrase === value}
            onClick={() => onChange(phrase)}
          >
            {phrase}
          </button>
        ))}
      </div>
    </div>
  );
}
