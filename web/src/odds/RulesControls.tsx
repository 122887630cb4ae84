/** A question's rules, with a menu of what they can be asked, and controls for the rule's parameters and options. */

import { ChartSpline } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { problemsOf } from "../engine/failures";
import { quick } from "../engine/lanes";
import type { Problem } from "../engine/messages";
import { useCall } from "../engine/useCall";
import { screen } from "../shell/navigation";
import { Field } from "../ui/form/Field";
import type { Entered } from "../ui/form/types";
import { Problems } from "../ui/Problems";
import { RulesPicker } from "../ui/RulesPicker";
import { editionOf, status } from "./answering";
import { asked, change, changeQuestion } from "./inquiry";
import { callForm, type FilledField, menu, type RulesMenu, setting, withArgument } from "./remote";
import { MOST_SWEEPS, type Question, type Sweep } from "./shape";

interface Props {
  question: Question;
  place: number;
}

const MOST_UNFOLDED = 4;
const MOST_LISTED = 300;

const isSwept = (name: unknown) => asked.value.sweeps.some((sweep) => sweep.name === name);

function toggleSweep(sweep: Sweep, isOn: boolean): void {
  const others = asked.peek().sweeps.filter(({ name }) => name.trim() && name !== sweep.name);
  change({ sweeps: isOn ? [...others, sweep] : others });
}

/** Edits take a turn each in Python. What was entered shows meanwhile, so that quick clicks all count. */
function useEdits(filled: unknown) {
  const queue = useRef({ last: Promise.resolve(), waiting: 0, filled, entered: new Map<string, Entered>() }).current;
  const [problems, setProblems] = useState<Problem[]>([]);
  if (queue.filled !== filled && !queue.waiting) queue.entered.clear();
  queue.filled = filled;
  const edit = (name: string, entered: Entered, work: () => Promise<void>) => {
    queue.entered.set(name, entered);
    queue.waiting++;
    setProblems([]);
    const refuse = (error: unknown) => {
      queue.entered.delete(name);
      setProblems(problemsOf(error));
    };
    queue.last = queue.last
      .then(work)
      .catch(refuse)
      .then(() => void queue.waiting--);
  };
  const enteredIn = ({ field, value }: FilledField) =>
    queue.entered.has(field.name) ? (queue.entered.get(field.name) ?? null) : value;
  return { edit, enteredIn, problems };
}

interface FieldsProps {
  fields: FilledField[];
  enteredIn: (filled: FilledField) => Entered;
  isOn: (filled: FilledField) => boolean;
  onChange: (filled: FilledField, entered: Entered) => void;
  onSweep: (filled: FilledField, sweep: Sweep, isOn: boolean) => void;
}

function Fields({ fields, enteredIn, isOn, onChange, onSweep }: FieldsProps) {
  const isFull = asked.value.sweeps.filter(({ name }) => name.trim()).length >= MOST_SWEEPS;
  return (
    <div class="fields">
      {fields.slice(0, MOST_LISTED).map((filled) => {
        const { field, sweep } = filled;
        return (
          <Field key={field.name} field={field} value={enteredIn(filled)} onChange={(value) => onChange(filled, value)}>
            {sweep && (
              <button
                type="button"
                class="quiet icon"
                aria-label={`Sweep ${field.label}`}
                title="Try every value"
                aria-pressed={isOn(filled)}
                disabled={isFull && !isSwept(sweep.name)}
                onClick={() => onSweep(filled, sweep, !isOn(filled))}
              >
                <ChartSpline />
              </button>
            )}
          </Field>
        );
      })}
    </div>
  );
}

function Parameters({ parameters, place }: { parameters: FilledField[]; place: number }) {
  const { edit, enteredIn, problems } = useEdits(parameters);
  const write = (name: string, entered: Entered, is_code: boolean, after?: () => void) =>
    edit(name, entered, async () => {
      const question = asked.peek().questions[place];
      const text = await quick.call(withArgument, { question, name, entered, is_code });
      if (asked.peek().questions[place] !== question) return;
      changeQuestion(place, { text });
      after?.();
    });
  const props: Omit<FieldsProps, "fields"> = {
    enteredIn,
    isOn: ({ value }) => isSwept(value),
    onChange: ({ field }, entered) => write(field.name, entered, field.control.widget === "expression"),
    onSweep: ({ field, value, start }, sweep, isOn) =>
      write(field.name, isOn ? sweep.name : start, isOn, () => {
        const name = isOn ? sweep.name : String(value);
        const isNeeded = isOn
          ? isSwept(name)
          : asked.peek().questions.some((each, at) => at !== place && each.text.includes(name));
        if (!isNeeded) toggleSweep({ ...sweep, name }, isOn);
      }),
  };
  const unfolded = Math.max(MOST_UNFOLDED, parameters.findLastIndex(({ field }) => field.required) + 1);
  return (
    <>
      <Fields fields={parameters.slice(0, unfolded)} {...props} />
      {parameters.length > unfolded && (
        <details>
          <summary>{parameters.length - unfolded} more</summary>
          <Fields fields={parameters.slice(unfolded)} {...props} />
        </details>
      )}
      <Problems problems={problems} />
    </>
  );
}

function Options({ options, question, place }: Props & { options: FilledField[] }) {
  const { edit, enteredIn, problems } = useEdits(options);
  const changed = Object.keys(question.options).length;
  const onChange = ({ field: { name } }: FilledField, entered: Entered) =>
    edit(name, entered, async () => {
      const value = await quick.call(setting, { rules: question.rules ?? "", name, entered });
      const now = asked.peek().questions[place];
      if (now?.rules !== question.rules) return;
      const { [name]: _, ...others } = now.options;
      changeQuestion(place, { options: value === null ? others : { ...others, [name]: value } });
    });
  return (
    <details>
      <summary>Options{changed > 0 && ` (${changed} changed)`}</summary>
      <div class="stack odds-options">
        <Fields
          fields={options}
          enteredIn={enteredIn}
          isOn={({ sweep }) => isSwept(sweep?.name)}
          onChange={onChange}
          onSweep={(_, sweep, isOn) => toggleSweep(sweep, isOn)}
        />
        <Problems problems={problems} />
        {changed > 0 && (
          <button type="button" onClick={() => changeQuestion(place, { options: {} })}>
            Put the options back
          </button>
        )}
      </div>
    </details>
  );
}

function RuleMenu({ askable, chosen, place }: { askable: RulesMenu["askable"]; chosen?: string; place: number }) {
  const listed = askable.slice(0, MOST_LISTED);
  return (
    <select
      aria-label="Rule"
      value={listed.some(({ name }) => name === chosen) ? chosen : ""}
      onChange={(event) => {
        const rule = listed.find(({ name }) => name === event.currentTarget.value);
        if (rule) changeQuestion(place, { text: rule.call });
      }}
    >
      <option value="" disabled>
        Pick a rule…
      </option>
      {[...new Set(listed.map(({ heading }) => heading))].map((heading) => (
        <optgroup key={heading} label={heading}>
          {listed
            .filter((each) => each.heading === heading)
            .map(({ name, label }) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}

/** `retry` changes once a ruleset that took long to check has been answered under, and so is ready. */
function useRules(question: Question) {
  const { rules, options, text } = question;
  const [isWanted, edition] = [rules !== null && screen.value === "odds", editionOf(rules)];
  const hasFailed = useRef(false);
  const retry = hasFailed.current && status.value.phase === "done";
  const listing = useCall(
    async (signal) =>
      rules && isWanted ? { rules, ...(await quick.call(menu, { rules, options }, { signal })) } : null,
    [rules, JSON.stringify(options), edition, isWanted, retry],
  );
  const form = useCall(
    async (signal) => (isWanted ? quick.call(callForm, { question }, { signal }) : null),
    [rules, text, edition, isWanted, retry],
  );
  hasFailed.current ||= listing.problems.length > 0;
  return listing.result?.rules === rules ? { ...listing.result, form: form.result } : null;
}

export function RulesControls({ question, place }: Props) {
  const found = useRules(question);
  const { askable, form, options } = found ?? { askable: [], form: null, options: [] };
  const choose = async (rules: string | null) => {
    changeQuestion(place, { rules, options: {} });
    const { text } = question;
    if (!rules || (text.trim() && text !== FIRST_ANSWER.text && !form)) return;
    const listing = await quick.call(menu, { rules, options: {} }).catch(() => null);
    const now = asked.peek().questions[place];
    const first = !listing?.askable.some(({ name }) => name === form?.name) && listing?.askable[0];
    if (first && now?.rules === rules && now.text === text) changeQuestion(place, { text: first.call });
  };
  const doc = askable.find(({ name }) => name === form?.name)?.doc;
  return (
    <>
      <div class="odds-rules">
        <RulesPicker label="Rules" nothing="Just dice, no rules" withGames value={question.rules} onChange={choose} />
        {askable.length > 0 && <RuleMenu askable={askable} chosen={form?.name} place={place} />}
      </div>
      {form && form.parameters.length > 0 && (
        <details open={asked.value.questions.length === 1}>
          <summary>What {form.label} takes</summary>
          <div class="stack">
            {doc && <p class="soft">{doc}</p>}
            <Parameters key={form.name} parameters={form.parameters} place={place} />
          </div>
        </details>
      )}
      {(options.length > 0 || Object.keys(question.options).length > 0) && (
        <Options options={options} question={question} place={place} />
      )}
    </>
  );
}
