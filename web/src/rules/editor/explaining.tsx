/** The card that explains what is under the pointer, or on request what is at the cursor. */

import { StateEffect, StateField } from "@codemirror/state";
import { closeHoverTooltips, EditorView, hoverTooltip, showTooltip, type Tooltip } from "@codemirror/view";
import { problemsOf } from "../../engine/failures";
import { announce } from "../../ui/Notices";
import { type Explanation, explanation, type Spot, takeOver, typing } from "./calls";
import { problemsIn } from "./diagnostics";
import { ExplanationCard, inWords } from "./ExplanationCard";
import { sayWhyNot } from "./edits";
import { say, spotOf } from "./session";
import { tooltip } from "./tooltips";

const pin = StateEffect.define<Tooltip | null>();

const pinned = StateField.define<Tooltip | null>({
  create: () => null,
  update(tip, { effects, docChanged, selection }) {
    const fresh = effects.find((effect) => effect.is(pin));
    if (fresh) return fresh.value;
    return docChanged || selection ? null : tip;
  },
  provide: (field) => showTooltip.from(field),
});

export function closeCards(view: EditorView): boolean {
  view.dispatch({ effects: [pin.of(null), closeHoverTooltips] });
  return false;
}

async function underPointer(view: EditorView, position: number, side: number): Promise<Tooltip | null> {
  if (view.state.field(pinned)) return null;
  const spot = spotOf(view.state, side < 0 ? Math.max(0, position - 1) : position);
  const found = await typing.call(explanation, spot).catch((error) => void problemsOf(error));
  if (!found) return null;
  const card = <ExplanationCard found={found} view={view} spot={spot} onAct={() => closeCards(view)} />;
  return tooltip({ pos: found.range.start, end: found.range.end }, card);
}

/** What has just been typed has no odds until it is checked, and whoever asks for them will wait for that. */
async function upToDate(spot: Spot): Promise<Explanation | null> {
  await typing.call(takeOver, { file: spot.file, with_index: true });
  return typing.call(explanation, { ...spot, is_requested: true });
}

/** A tap is no request, so nothing is said if it finds nothing. */
export async function explain(view: EditorView, isRequested = true): Promise<void> {
  const [spot, { doc, selection }] = [spotOf(view.state), view.state];
  const found = await (isRequested ? upToDate(spot) : typing.call(explanation, spot)).catch(sayWhyNot);
  if (found === undefined || view.state.doc !== doc || !view.state.selection.eq(selection)) return;
  const here = problemsIn(view.state).filter(({ from, to }) => from <= spot.position && spot.position <= to);
  const messages = here.map(({ message }) => message);
  if (!found && !messages.length) {
    if (isRequested) say("Nothing to explain here. Try a name, a key, or dice in a rule that has no problem.");
    return;
  }
  const card = (
    <>
      {messages.map((message) => (
        <p key={message}>{message}</p>
      ))}
      {found && <ExplanationCard found={found} view={view} spot={spot} onAct={() => closeCards(view)} />}
    </>
  );
  view.dispatch({ effects: [closeHoverTooltips, pin.of(tooltip({ pos: spot.position }, card))], scrollIntoView: true });
  announce([...messages, found && inWords(found)].filter(Boolean).join(" "));
}

/** Where nothing can be typed, a tap has no other use. */
const onTap = EditorView.domEventHandlers({
  click(_, view) {
    if (view.state.readOnly && matchMedia("(hover: none)").matches) setTimeout(() => explain(view, false), 50);
  },
});

const onLeaving = EditorView.domEventObservers({
  blur({ relatedTarget }, view) {
    if (relatedTarget instanceof Element && !relatedTarget.closest(".cm-tooltip")) setTimeout(() => closeCards(view));
  },
});

export const explaining = [
  pinned,
  onLeaving,
  hoverTooltip(underPointer, { hideOnChange: true, hoverTime: 350 }),
  onTap,
];
