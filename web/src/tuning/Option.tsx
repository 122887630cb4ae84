import { useId } from "preact/hooks";
import { Input } from "../ui/form/Field";
import type { Entered } from "../ui/form/types";
import { CellInput, RefusalNote, refusalOf, Was } from "./Cell";
import { isAbout, isChanged, labelOf } from "./grids";
import type { Session } from "./Session";
import type { Grid } from "./types";

export function Option({ session, grid }: { session: Session; grid: Grid }) {
  const id = useId();
  const [{ section, name }, [{ control, label }], [{ cells, was, pending }]] = [grid, grid.columns, grid.rows];
  const onChange = (value: Entered) =>
    session.ask({ kind: "set", section, name, row: 0, label: "", column: "", value });
  const props = { label: labelOf(label), control, value: cells[0], onChange };
  const refusal = refusalOf(session, (change) => isAbout(change, grid));
  return (
    <div class="tuning-option" data-changed={isChanged(grid) || undefined} aria-busy={pending ? true : undefined}>
      <div>
        <label for={id}>{props.label}</label> {grid.is_new && <span class="tuning-badge">new</span>}
        {grid.doc && <p class="soft">{grid.doc}</p>}
      </div>
      <div class="tuning-setting">
        {["list", "record"].includes(control.widget) ? <CellInput {...props} /> : <Input id={id} {...props} />}
        {was && 0 in was && <Was {...props} was={was[0]} isSwitch={control.widget === "switch"} />}
      </div>
      {refusal && <RefusalNote session={session} refusal={refusal} />}
    </div>
  );
}
