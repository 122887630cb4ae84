import "./grid.css";
import { ChevronLeft, ChevronRight, ClipboardPaste, Plus, Undo2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { RefusalNote, refusalOf } from "./Cell";
import { AddRowDialog, PasteDialog } from "./dialogs";
import { GridRow } from "./GridRow";
import { inWords, isAbout, isChanged, labelOf } from "./grids";
import type { Session } from "./Session";
import type { Grid, Row } from "./types";

interface Props {
  session: Session;
  grid: Grid;
  isWanted: (row: Row) => boolean;
  startsOpen: boolean;
}

const ROWS_ON_A_PAGE = 30;
const MOST_COLUMNS = 30;
const MOST_GONE = 10;

/** Its rows are drawn only while it is open. */
export function GridCard({ startsOpen, ...props }: Props) {
  const [choice, setChoice] = useState<boolean | null>(null);
  const { grid } = props;
  const isOpen = choice ?? startsOpen;
  const size = `${grid.rows.length.toLocaleString("en")} ${grid.section === "ladders" ? "rung" : "row"}`;
  return (
    <div class="tuning-grid">
      <h3>
        <button type="button" class="tuning-fold" aria-expanded={isOpen} onClick={() => setChoice(!isOpen)}>
          <ChevronRight />
          {labelOf(grid.label)} {isChanged(grid) && <span class="tuning-badge">{grid.is_new ? "new" : "changed"}</span>}
          <span class="soft">
            {grid.roll && `${grid.roll} · `}
            {size}
            {grid.rows.length !== 1 && "s"}
          </span>
        </button>
      </h3>
      {isOpen && <GridBody {...props} />}
    </div>
  );
}

/** Up, Down and Enter go along a column, as in a spreadsheet. A menu keeps its own arrows. */
function moveFocus(event: KeyboardEvent): void {
  const from = event.target as HTMLElement;
  const step = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
  const ownsKey = from.matches(event.key === "Enter" ? "button, select" : "select") || from.closest("dialog");
  const cell = from.closest("td");
  if (!step || ownsKey || !cell) return;
  const rows = [...(cell.closest("tbody")?.querySelectorAll<HTMLTableRowElement>("tr[data-row]") ?? [])];
  const next = rows[rows.indexOf(cell.parentElement as HTMLTableRowElement) + step]?.cells[cell.cellIndex];
  const control = next?.querySelector<HTMLElement>("input, select, button");
  event.preventDefault();
  // Enter has only just ended the typing, and leaving the box before it is drawn again would enter that twice.
  queueMicrotask(() => {
    control?.focus();
    if (control instanceof HTMLInputElement) control.select();
  });
}

/** In characters, by the longest cell. */
function widthOf(grid: Grid, places: number[], column: number): number {
  const { control } = grid.columns[column];
  const longest = Math.max(0, ...places.map((place) => inWords(grid.rows[place].cells[column]).length));
  return control.widget === "switch" ? 5 : Math.ceil(0.85 * Math.min(36, longest)) + (control.options.length ? 7 : 3);
}

function GridBody({ session, grid, isWanted }: Omit<Props, "startsOpen">) {
  const [asked, setPage] = useState(0);
  const [isAdding, setAdding] = useState(false);
  const [pasted, setPasted] = useState<string | null>(null);
  const { section, name } = grid;
  const wanted = grid.rows.flatMap((row, place) => (isWanted(row) ? [place] : []));
  const pages = Math.ceil(wanted.length / ROWS_ON_A_PAGE);
  const page = Math.max(0, Math.min(asked, pages - 1));
  const places = wanted.slice(page * ROWS_ON_A_PAGE, (page + 1) * ROWS_ON_A_PAGE);
  const columns = grid.columns.slice(0, MOST_COLUMNS);
  const refusal = refusalOf(session, (change) => isAbout(change, grid) && change.kind.endsWith(" back"));

  function takeRows(event: ClipboardEvent) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\n]/.test(text.trim()) || (event.target as HTMLElement).closest("dialog")) return;
    event.preventDefault();
    setPasted(text);
  }

  return (
    <div class="tuning-body stack">
      {grid.doc && <p class="soft">{grid.doc}</p>}
      {grid.file && <p class="tuning-note">These rows are kept in {grid.file}. Change them in that file.</p>}
      <section
        class="tuning-scroll"
        aria-label={`${labelOf(grid.label)}, ${section.slice(0, -1).replace("_", " ")}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and its controls may all be disabled
        tabIndex={0}
      >
        <fieldset disabled={grid.file !== null || session.mistakes.value.length > 0}>
          <table data-wide={columns.length > 3 || undefined} onKeyDown={moveFocus} onPaste={takeRows}>
            <thead>
              <tr>
                {columns.map(({ name, label, doc }, index) => (
                  <th
                    key={name}
                    title={doc ?? undefined}
                    style={{
                      minWidth: `${widthOf(grid, places, index)}ch`,
                      width: `${widthOf(grid, places, index)}ch`,
                    }}
                  >
                    {labelOf(label)}
                  </th>
                ))}
                <td />
              </tr>
            </thead>
            <tbody>
              {places.map((place) => (
                <GridRow key={place} {...{ session, grid, columns, place }} />
              ))}
            </tbody>
          </table>
        </fieldset>
      </section>
      {grid.columns.length > MOST_COLUMNS && <p class="soft">The other columns are in the text.</p>}
      {pages > 1 && (
        <div class="row">
          <button
            type="button"
            class="icon"
            aria-label="Earlier rows"
            onClick={() => setPage((page + pages - 1) % pages)}
          >
            <ChevronLeft />
          </button>
          <select aria-label="Rows shown" value={page} onChange={(event) => setPage(Number(event.currentTarget.value))}>
            {Array.from({ length: pages }, (_, each) => (
              <option key={each} value={each}>
                {each * ROWS_ON_A_PAGE + 1}–{Math.min(wanted.length, (each + 1) * ROWS_ON_A_PAGE)} of {wanted.length}
              </option>
            ))}
          </select>
          <button type="button" class="icon" aria-label="Later rows" onClick={() => setPage((page + 1) % pages)}>
            <ChevronRight />
          </button>
        </div>
      )}
      {refusal && <RefusalNote session={session} refusal={refusal} />}
      <fieldset class="row" hidden={grid.file !== null} disabled={session.mistakes.value.length > 0}>
        {grid.gone.slice(0, MOST_GONE).map(({ place, cells }) => (
          <button
            key={place}
            type="button"
            class="chip tuning-gone"
            onClick={({ currentTarget }) => {
              currentTarget.closest(".tuning-body")?.querySelector("section")?.focus();
              session.ask({ kind: "bring back", section, name, row: place });
            }}
          >
            <Undo2 />
            Bring back {inWords(cells[0]).slice(0, 30)}
          </button>
        ))}
        <button type="button" class="quiet" onClick={() => setAdding(true)}>
          <Plus />
          Add a {section === "ladders" ? "rung" : "row"}
        </button>
        <button type="button" class="quiet" onClick={() => setPasted("")}>
          <ClipboardPaste />
          Paste rows
        </button>
        {isChanged(grid) && !grid.is_new && (
          <button
            type="button"
            class="quiet"
            onClick={({ currentTarget }) => {
              currentTarget.closest(".tuning-body")?.querySelector("section")?.focus();
              session.ask({ kind: "put back", section, name });
            }}
          >
            <Undo2 />
            Put all back
          </button>
        )}
      </fieldset>
      {isAdding && (
        <AddRowDialog
          session={session}
          grid={grid}
          onAdded={() => section === "tables" && setPage(pages)}
          onClose={() => setAdding(false)}
        />
      )}
      {pasted !== null && <PasteDialog session={session} grid={grid} pasted={pasted} onClose={() => setPasted(null)} />}
    </div>
  );
}
