import { useEffect, useRef, useState } from "preact/hooks";
import type { InputField } from "../ui/form/types";
import type { ActionForm, SheetCard } from "./calls";
import { hasKeyboard } from "./gestures";
import { recentAmong } from "./habits";

interface Props {
  actions: ActionForm[];
  /** With it, only what this sheet can take part in is listed. */
  actor?: SheetCard;
  /** It then starts with the recent actions, and a keyboard can type in its filter at once. */
  inDialog?: boolean;
  onPick: (action: ActionForm) => void;
}

const MOST_LISTED = 300;

/** Where a tapped sheet goes: in the first parameter that takes it, or else in the first list that does. */
export function parameterFor(action: ActionForm, { id }: SheetCard): InputField | undefined {
  const offers = (control: InputField["control"] | null) => control?.options.some(({ value }) => value === id);
  return (
    action.fields.find(({ name, control }) => action.for_sheets.includes(name) && offers(control)) ??
    action.fields.find(({ required, control }) => required && offers(control.item))
  );
}

export function ActionList({ actions, actor, inDialog, onPick }: Props) {
  const [filter, setFilter] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (inDialog && hasKeyboard()) input.current?.focus();
  }, []);
  const wanted = filter.trim().toLowerCase().replaceAll("_", " ");
  const possible = actor ? actions.filter((action) => parameterFor(action, actor)) : actions;
  const holds = (text: string | null) => text?.toLowerCase().includes(wanted);
  const named = possible.filter(({ label }) => holds(label));
  const found = named.length ? named : possible.filter(({ doc, chapter }) => holds(doc) || holds(chapter));
  const groups = new Map<string, ActionForm[]>();
  for (const action of found.slice(0, MOST_LISTED)) {
    const chapter = action.chapter ?? "Actions";
    groups.set(chapter, [...(groups.get(chapter) ?? []), action]);
  }
  const recent = inDialog && !wanted ? recentAmong(possible) : [];
  if (!actions.length) return <p class="soft">These rules have no actions. You can still roll dice and edit sheets.</p>;
  return (
    <div class="table-action-list">
      <input
        ref={input}
        type="search"
        aria-label="Find an action"
        placeholder="Find an action"
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || !found[0]) return;
          event.preventDefault();
          onPick(found[0]);
        }}
      />
      {[["Recent", recent] as const, ...groups]
        .filter(([, members]) => members.length)
        .map(([chapter, members]) => (
          <fieldset key={chapter}>
            <legend class="soft">{chapter}</legend>
            <div class="row">
              {members.map((action) => (
                <button key={action.name} type="button" title={action.doc ?? undefined} onClick={() => onPick(action)}>
                  {action.label}
                </button>
              ))}
            </div>
          </fieldset>
        ))}
      {!found.length && <p class="soft">No action has those words.</p>}
      {found.length > MOST_LISTED && <p class="soft">There are more. Type a part of a name.</p>}
    </div>
  );
}
