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

const MOST_CARDS = 200;

export const SHARED = "Shared";
export const titleOf = ({ name, kind }: SheetCard) => (kind ? name : SHARED);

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
        {sheets.slice(0, MOST_CARDS).map((sheet) => (
          <Card
            key={sheet.id}
            sheet={sheet}
            before={changed.get(sheet.name)}
            onEdit={() => (sitting.openSheet.value = sheet.id)}
            onAct={actions.some((action) => parameterFor(action, sheet)) ? () => onAct(sheet) : undefined}
          />
        ))}
      </ul>
      {sheets.length > MOST_CARDS && (
        <p class="soft">And {sheets.length - MOST_CARDS} more, which a typed play can reach.</p>
      )}
    </>
  );
}

interface CardProps {
  sheet: SheetCard;
  /** Its summary before the latest play, if that changed it. Null if the play came before the first view. */
  before?: string[] | null;
  onEdit: () => void;
  onAct?: () => void;
}

/** The parts of the summary that the latest play changed are marked. */
function Card({ sheet, before, onEdit, onAct }: CardProps) {
  return (
    <li class={before === undefined ? undefined : "changed"}>
      <button type="button" class="table-card" aria-haspopup="dialog" onClick={onAct ?? onEdit}>
        <b>{titleOf(sheet)}</b>{" "}
        {sheet.summary.map((part, index) => (
          <Fragment key={index}>
            <span class={before && !before.includes(part) ? "table-part changed" : "table-part"}>{part}</span>{" "}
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
