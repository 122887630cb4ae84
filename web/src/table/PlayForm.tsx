/** The parts of a form that ends in a play. */

import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { problem } from "../engine/failures";
import type { Problem } from "../engine/messages";
import { Field } from "../ui/form/Field";
import type { Entered, InputField, MenuItem } from "../ui/form/types";
import { Problems } from "../ui/Problems";
import type { Move, Values } from "./calls";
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

/** Nobody typed the expression that a form stands for, so it is not quoted back. */
export const withoutSource = (problems: Problem[]) =>
  problems.map((each) => ({ ...each, source_line: null, file: null }));

export function PlayForm({ sitting, move, required, verb, onDone, children }: FormProps) {
  const [problems, setProblems] = useState<Problem[]>([]);
  const isPlaying = useRef(false);
  async function submit(event: Event) {
    event.preventDefault();
    const empty = required.find(({ name, control }) => move.values[name] === null && !control.optional);
    if (empty) return setProblems([problem("missing", `fill in “${empty.label}” first`)]);
    if (isPlaying.current) return;
    isPlaying.current = true;
    const played = await sitting.play(move);
    isPlaying.current = false;
    setProblems(withoutSource(played.problems));
    if (played.isDone) onDone();
  }
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      <div class="table-submit">
        <div role="alert">
          <Problems problems={problems} />
        </div>
        <button type="submit" class="primary">
          {verb}
          {sitting.underWay.value > 0 && <span class="table-late">Playing…</span>}
        </button>
      </div>
    </form>
  );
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
  if (!field.required || widget !== "text") return <Field field={field} value={value} onChange={onChange} live />;
  return (
    <div class="field whole">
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
