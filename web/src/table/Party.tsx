import { Pencil, UserPlus } from "lucide-preact";
import { Fragment } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { parameterFor } from "./ActionList";
import type { SheetCard } from "./calls";
import type { Sitting } from "./sitting";

interface Props {
  sitting: Sitting;
  onAct: (actor: SheetCard) => void;
  onAdd?: () => void;
}

export const titleOf = ({ name, kind }: SheetCard) => (kind ? name : "Shared");

export function Party({ sitting, onAct, onAdd }: Props) {
  const list = useRef<HTMLUListElement>(null);
  const { sheets = [], problems = [] } = sitting.view.value ?? {};
  const actions = problems.length ? [] : (sitting.forms.value?.actions ?? []);
  const changed = sitting.changed.value;
  useEffect(() => {
    list.current?.querySelector(".changed")?.scrollIntoView({ block: "nearest" });
  }, [changed, sheets.length]);
  return (
    <>
      {onAdd && !sheets.some(({ kind }) => kind) && (
        <button type="button" class="table-tile table-nobody" onClick={onAdd}>
          <UserPlus />
          Nobody is here yet. Add a character
        </button>
      )}
      <ul ref={list} class="table-cards">
        {sheets.map((sheet) => (
          <Card
            key={sheet.id}
            sheet={sheet}
            isChanged={changed.includes(sheet.name)}
            onEdit={() => (sitting.openSheet.value = sheet.id)}
            onAct={actions.some((action) => parameterFor(action, sheet)) ? () => onAct(sheet) : undefined}
          />
        ))}
      </ul>
    </>
  );
}

interface CardProps {
  sheet: SheetCard;
  isChanged: boolean;
  onEdit: () => void;
  onAct?: () => void;
}

/** The parts of the summary that the latest play changed are marked. */
function Card({ sheet, isChanged, onEdit, onAct }: CardProps) {
  const summaries = useRef({ before: sheet.summary, now: sheet.summary });
  if (String(sheet.summary) !== String(summaries.current.now)) {
    summaries.current = { before: summaries.current.now, now: sheet.summary };
  } else if (!isChanged) {
    summaries.current.before = sheet.summary;
  }
  const { before } = summaries.current;
  return (
    <li class={isChanged ? "changed" : undefined}>
      <button type="button" class="table-card" aria-haspopup="dialog" onClick={onAct ?? onEdit}>
        <b>{titleOf(sheet)}</b>{" "}
        {sheet.summary.map((part, index) => (
          <Fragment key={index}>
            <span class={isChanged && !before.includes(part) ? "table-part changed" : "table-part"}>{part}</span>{" "}
          </Fragment>
        ))}
        {sheet.notes && <span class="table-notes soft">{sheet.notes}</span>}
      </button>
      <button type="button" class="quiet icon" aria-label={`Sheet: ${titleOf(sheet)}`} title="Sheet" onClick={onEdit}>
        <Pencil />
      </button>
    </li>
  );
}
