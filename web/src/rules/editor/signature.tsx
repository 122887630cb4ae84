/** The parameters of the call that is being typed. */

import { StateEffect, StateField } from "@codemirror/state";
import { type EditorView, showTooltip, type Tooltip } from "@codemirror/view";
import { announce } from "../../ui/Notices";
import { callHelp, typing } from "./calls";
import { followingCursor } from "./following";
import { spotOf } from "./session";
import { tooltip } from "./tooltips";

const setHelp = StateEffect.define<Help | null>();

/** There is some from the typing of a bracket or comma until the cursor leaves the call. */
interface Help {
  tip?: Tooltip;
  said?: string;
}

const help = StateField.define<Help | null>({
  create: () => null,
  update(shown, transaction) {
    const { effects, changes, newDoc, newSelection } = transaction;
    const fresh = effects.find((effect) => effect.is(setHelp));
    if (fresh) return fresh.value;
    const cursor = newSelection.main.head;
    if (!shown)
      return transaction.isUserEvent("input") && /[(,]/.test(newDoc.sliceString(cursor - 1, cursor)) ? {} : null;
    return shown.tip && !changes.empty
      ? { ...shown, tip: { ...shown.tip, pos: changes.mapPos(shown.tip.pos) } }
      : shown;
  },
  provide: (field) => showTooltip.from(field, (shown) => shown?.tip ?? null),
});

async function ask(view: EditorView, signal: AbortSignal): Promise<void> {
  if (!view.state.field(help)) return;
  const spot = spotOf(view.state);
  const call = await typing.call(callHelp, spot, { signal });
  const shown = view.state.field(help);
  const said = call ? `${call.active || call.before}. ${call.doc}` : undefined;
  if (!shown || (said && said === shown.said && view.state.doc.lineAt(spot.position).from <= (shown.tip?.pos ?? 0)))
    return;
  const content = call && (
    <>
      <code>
        {call.before}
        <mark>{call.active}</mark>
        {call.after}
      </code>
      {call.doc && <p class="soft">{call.doc}</p>}
    </>
  );
  if (said) announce(said);
  view.dispatch({ effects: setHelp.of(call && { said, tip: tooltip({ pos: spot.position, above: true }, content) }) });
}

export function closeSignature(view: EditorView): boolean {
  if (view.state.field(help, false)) view.dispatch({ effects: setHelp.of(null) });
  return false;
}

export const signatureHelp = [help, followingCursor(80, ask)];
