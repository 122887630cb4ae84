import { Trash2 } from "lucide-preact";
import type { Entered } from "../ui/form/types";
import { CellInput, RefusalNote, refusalOf, Was } from "./Cell";
import { isAbout, nameOf } from "./grids";
import type { Session } from "./Session";
import { type Column, type Grid, NAME } from "./types";

interface Props {
  session: Session;
  grid: Grid;
  columns: Column[];
  place: number;
}

export function GridRow({ session, grid, columns, place }: Props) {
  const row = grid.rows[place];
  const at = { section: grid.section, name: grid.name, row: place, label: nameOf(grid, row) };
  const title = at.label || `row ${place + 1}`;
  const refusal = refusalOf(
    session,
    (change) => isAbout(change, grid) && (change.kind === "set" || change.kind === "remove") && change.row === place,
  );
  return (
    <>
      <tr data-new={!row.was || undefined} data-row>
        {columns.map(({ name, label, control }, index) => {
          const props = {
            label: name === NAME ? `Name of ${title}` : `${title}, ${label}`,
            onChange: (value: Entered) => session.ask({ kind: "set", ...at, column: name, value }),
          };
          const isChanged = row.was !== null && index in row.was;
          return (
            <td
              key={name}
              data-changed={isChanged || undefined}
              data-refused={(refusal?.change.kind === "set" && refusal.change.column === name) || undefined}
              aria-busy={row.pending?.includes(index) || undefined}
            >
              <CellInput {...props} control={control} value={row.cells[index]} />
              {row.was && isChanged && <Was {...props} was={row.was[index]} isSwitch={control.widget === "switch"} />}
              {!row.was && index === 0 && <span class="tuning-badge">new</span>}
            </td>
          );
        })}
        <td class="tuning-end">
          <button
            type="button"
            class="quiet icon"
            aria-label={`Remove ${title}`}
            onClick={({ currentTarget }) => {
              if (place === grid.rows.length - 1) currentTarget.closest("section")?.focus();
              session.ask({ kind: "remove", ...at });
            }}
          >
            <Trash2 />
          </button>
        </td>
      </tr>
      {row.doc && (
        <tr>
          <td class="soft" colSpan={columns.length + 1}>
            <p>{row.doc}</p>
          </td>
        </tr>
      )}
      {refusal && (
        <tr>
          <td colSpan={columns.length + 1}>
            <RefusalNote session={session} refusal={refusal} />
          </td>
        </tr>
      )}
    </>
  );
}
