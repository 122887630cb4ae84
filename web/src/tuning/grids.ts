/** What the page works out about a grid, to show it. */

import type { Entered } from "../ui/form/types";
import { type Change, type Grid, NAME, type Row } from "./types";

export const labelOf = (name: string) => (name.charAt(0).toUpperCase() + name.slice(1)).replaceAll("_", " ");

export const isAbout = (change: Change, { section, name }: Grid | Change) =>
  change.section === section && change.name === name;

export const isRowChanged = ({ was }: Row) => !was || Object.keys(was).length > 0;

export const isChanged = (grid: Grid) => grid.is_new || grid.gone.length > 0 || grid.rows.some(isRowChanged);

/** A cell on one line. A record leaves out its zeros. */
export function inWords(value: Entered): string {
  if (typeof value === "string") return value;
  if (!value) return "none";
  const parts = Array.isArray(value)
    ? value.map(inWords)
    : Object.entries(value).flatMap(([name, part]) => (part === "0" ? [] : [`${name} ${inWords(part)}`]));
  return parts.join(", ") || "none";
}

/** Empty for a row that is known by its place alone. */
export const nameOf = (grid: Grid, row: Row) => (grid.columns[0]?.name === NAME ? inWords(row.cells[0]) : "");

export const rowMatches = (row: Row, wanted: string) =>
  row.cells.some((cell) => inWords(cell).toLowerCase().includes(wanted));

export const headingMatches = (grid: Grid, wanted: string) =>
  [labelOf(grid.label), grid.name, grid.doc ?? "", ...grid.columns.map(({ label }) => label)].some((text) =>
    text.toLowerCase().includes(wanted),
  );

/** The grid as it will be if the changes that are being checked all land. Neighbours move only once they have. */
export function withPending(grid: Grid, changes: Change[]): Grid {
  let rows = grid.rows;
  for (const change of changes.filter((each) => isAbout(each, grid))) {
    if (change.kind === "remove") rows = rows.toSpliced(change.row, 1);
    if (change.kind === "set" && rows[change.row]) {
      const row = rows[change.row];
      const place = grid.columns.findIndex(({ name }) => name === change.column);
      const pending = [...(row.pending ?? []), place];
      if (place >= 0) rows = rows.with(change.row, { ...row, cells: row.cells.with(place, change.value), pending });
    }
  }
  return rows === grid.rows ? grid : { ...grid, rows };
}
