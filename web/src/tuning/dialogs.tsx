/** The changes that take more than one cell. Each dialog stays open until its change has landed. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Refusal } from "../engine/failures";
import { useAttempt } from "../rules/useAttempt";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/form/Field";
import { type Entered, firstValue } from "../ui/form/types";
import { announce } from "../ui/Notices";
import { WhyNot } from "./Cell";
import { labelOf } from "./grids";
import { type Session, tellOfRefusal } from "./Session";
import { type Change, type Grid, RANGE } from "./types";

interface Props {
  session: Session;
  onClose: () => void;
}

interface FormProps extends Props {
  title: string;
  action: string;
  change: Change;
  onLanded?: () => void;
  children: ComponentChildren;
}

function ChangeDialog({ session, onClose, title, action, change, onLanded, children }: FormProps) {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>("input, select, textarea")?.focus(), []);

  const { pending, problems, submit } = useAttempt(async (closed) => {
    const refusal = await session.ask(change);
    if (refusal.length && closed.aborted) tellOfRefusal({ change, problems: refusal });
    if (refusal.length) throw new Refusal(refusal);
    announce("Done.");
    onLanded?.();
    onClose();
  });

  return (
    <Dialog title={title} onClose={onClose}>
      <form ref={form} class="stack tuning-form" onSubmit={submit}>
        {children}
        <WhyNot problems={problems} />
        <div class="row">
          <button type="submit" class="primary">
            {pending ? "Checking…" : action}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function AddRowDialog({ grid, onAdded, ...props }: Props & { grid: Grid; onAdded: () => void }) {
  const { section, name, columns } = grid;
  const [cells, setCells] = useState<Record<string, Entered>>(() =>
    Object.fromEntries(columns.map((column) => [column.name, column.initial ?? firstValue(column.control)])),
  );
  const title = `Add to ${labelOf(grid.label)}`;
  return (
    <ChangeDialog
      {...props}
      title={title}
      action="Add"
      change={{ kind: "add", section, name, cells }}
      onLanded={onAdded}
    >
      <div class="fields">
        {columns.map((column) => (
          <Field
            key={column.name}
            live
            field={{ ...column, required: true, hidden: false }}
            value={cells[column.name]}
            onChange={(value) => setCells({ ...cells, [column.name]: value })}
          />
        ))}
      </div>
      {columns.some((column) => column.name === RANGE) && (
        <p class="soft">A range is written like 7, 9-11 or 12+. The rows that have those totals now give them up.</p>
      )}
    </ChangeDialog>
  );
}

function Rows({ text, onChange }: { text: string; onChange: (text: string) => void }) {
  return (
    <label class="stack">
      Rows, copied from a spreadsheet or typed with commas
      <textarea rows={8} spellcheck={false} value={text} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

function Tick({ label, value, onChange }: { label: string; value: boolean; onChange: (value: boolean) => void }) {
  return (
    <label class="tuning-tick">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function PasteDialog({ grid, pasted, ...props }: Props & { grid: Grid; pasted: string }) {
  const { section, name, columns } = grid;
  const [text, setText] = useState(pasted);
  const [replaces, setReplaces] = useState(false);
  const change = { kind: "paste", section, name, text, replaces } as const;
  return (
    <ChangeDialog {...props} title={`Paste into ${labelOf(grid.label)}`} action="Paste" change={change}>
      <Rows text={text} onChange={setText} />
      <p class="soft">
        Give the columns headings, or keep to this order: {columns.map(({ label }) => label).join(", ")}.
        {columns[0].name.startsWith("#") && ` A row with a ${columns[0].label} that is here already changes that row.`}
      </p>
      <Tick label="Remove all the other rows" value={replaces} onChange={setReplaces} />
    </ChangeDialog>
  );
}

export function NewTableDialog({ onMade, ...props }: Props & { onMade: (name: string) => void }) {
  const [name, setName] = useState("");
  const [text, setText] = useState("");
  const [isRandom, setRandom] = useState(true);
  const [hasHeadings, setHeadings] = useState(true);
  const section = isRandom ? "random_tables" : "tables";
  const change = { kind: "create", section, name, text, has_headings: hasHeadings } as const;
  return (
    <ChangeDialog {...props} title="New table" action="Make the table" change={change} onLanded={() => onMade(name)}>
      <label class="stack">
        Name
        <input type="text" value={name} onInput={(event) => setName(event.currentTarget.value)} />
      </label>
      <Rows text={text} onChange={setText} />
      <Tick label="The first row has headings" value={hasHeadings} onChange={setHeadings} />
      <Tick label="It is a table to roll on" value={isRandom} onChange={setRandom} />
      <p class="soft">
        {isRandom
          ? "Put ranges such as 1-3 in the first column. Without them, all rows are equally likely."
          : "The first column names the rows, for rules to look them up by."}
      </p>
    </ChangeDialog>
  );
}
