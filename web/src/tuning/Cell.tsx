import { Undo2, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Problem } from "../engine/messages";
import { Dialog } from "../ui/Dialog";
import { Input } from "../ui/form/Field";
import { TextBox } from "../ui/form/inputs";
import type { Entered, InputProps } from "../ui/form/types";
import { sentence } from "../ui/Problems";
import { inWords } from "./grids";
import type { Refused, Session } from "./Session";
import type { Change } from "./types";

const LONGEST_MENU = 200;

/** The control of a column's type, small enough for a grid. What has parts opens in a dialog. */
export function CellInput(props: Omit<InputProps, "id">) {
  const id = useId();
  const { widget, options } = props.control;
  if (widget === "list" || widget === "record") return <PartsInput {...props} id={id} />;
  const isTyped = (widget === "number" && !options.length) || options.length > LONGEST_MENU;
  return isTyped ? <TextBox {...props} id={id} /> : <Input {...props} id={id} />;
}

function PartsInput({ value, onChange, ...rest }: InputProps) {
  const [draft, setDraft] = useState<{ value: Entered } | null>(null);
  return (
    <>
      <button
        type="button"
        class="tuning-parts"
        aria-label={`${rest.label}: ${inWords(value)}`}
        onClick={() => setDraft({ value })}
      >
        {inWords(value)}
      </button>
      {draft && (
        <Dialog title={rest.label} onClose={() => setDraft(null)}>
          <Input {...rest} live value={draft.value} onChange={(value) => setDraft({ value })} />
          <div class="row">
            <button
              type="button"
              class="primary"
              onClick={() => {
                onChange(draft.value);
                setDraft(null);
              }}
            >
              Change
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

interface WasProps {
  label: string;
  was: Entered;
  isSwitch: boolean;
  onChange: (value: Entered) => void;
}

/** What the base has, and the way back to it. The button goes once it has worked, so the focus moves to the cell. */
export function Was({ label, was, isSwitch, onChange }: WasProps) {
  const words = isSwitch ? (was === "true" ? "on" : "off") : inWords(was);
  return (
    <button
      type="button"
      class="tuning-was"
      title="Put it back"
      aria-label={`Put back ${label}, which was ${words}`}
      onClick={({ currentTarget }) => {
        currentTarget.parentElement?.querySelector<HTMLElement>("input, select, .tuning-parts")?.focus();
        onChange(was);
      }}
    >
      <Undo2 />
      <span>was {words}</span>
    </button>
  );
}

export const refusalOf = (session: Session, isHere: (change: Change) => boolean) =>
  session.refused.value.findLast(({ change }) => isHere(change));

/** It stays until it is dismissed or tried again, since whoever types ahead has already moved on. */
export function RefusalNote({ session, refusal }: { session: Session; refusal: Refused }) {
  function dismiss({ currentTarget }: { currentTarget: HTMLElement }) {
    currentTarget
      .closest(".tuning-body, .tuning-option")
      ?.querySelector<HTMLElement>("section, input, select")
      ?.focus({ preventScroll: true });
    session.dismiss(refusal);
  }
  return (
    <WhyNot problems={refusal.problems}>
      <button type="button" class="quiet icon" aria-label="Dismiss" onClick={dismiss}>
        <X />
      </button>
    </WhyNot>
  );
}

/** The problem's line is left out, since it is one of a text that was never written. */
export function WhyNot({ problems, children }: { problems: Problem[]; children?: ComponentChildren }) {
  const [first] = problems;
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(() => void element.current?.scrollIntoView({ block: "nearest" }), [problems]);
  if (!first) return null;
  const isElsewhere = first.code.startsWith("unknown") && first.source_line;
  return (
    <p ref={element} class="tuning-refusal" role="alert">
      <span>
        <b>Not changed.</b> {isElsewhere && "The rules would then have a mistake: "}
        {isElsewhere ? `${first.message}, in ` : `${sentence(first.message)} ${first.hint ?? ""}`}
        {isElsewhere && <code>{first.source_line?.trim().slice(0, 120)}</code>}
      </span>
      {children}
    </p>
  );
}
