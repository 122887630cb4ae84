/** Colours, the outline, and the other places of the name at the cursor. All move with the text. */

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type ChangeSet, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type Heading, type Structure, sameName, typing } from "./calls";
import { followingCursor } from "./following";
import { spotOf } from "./session";

const setStructure = StateEffect.define<Structure>();
const setSameName = StateEffect.define<DecorationSet>();

const yamlColours = HighlightStyle.define([
  { tag: tags.comment, class: "rules-comment" },
  { tag: tags.propertyName, class: "rules-key" },
  { tag: [tags.punctuation, tags.meta], class: "rules-punctuation" },
]);

function marksOf(stretches: Structure["colours"]): DecorationSet {
  const filled = stretches.filter(([start, end]) => start < end);
  return Decoration.set(
    filled.map(([start, end, sort]) => Decoration.mark({ class: `rules-${sort}` }).range(start, end)),
  );
}

const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const fresh = effects.find((effect) => effect.is(setStructure));
    return fresh ? marksOf(fresh.value.colours) : marks.map(changes);
  },
  provide: (field) => Prec.highest(EditorView.decorations.from(field)),
});

function carried(headings: Heading[], changes: ChangeSet): Heading[] {
  return headings.map(({ range, children, ...rest }) => ({
    ...rest,
    range: { file: range.file, start: changes.mapPos(range.start), end: changes.mapPos(range.end) },
    children: carried(children, changes),
  }));
}

/** Null until the file has been read. */
export const outline = StateField.define<Heading[] | null>({
  create: () => null,
  update(headings, { effects, changes, docChanged }) {
    const fresh = effects.find((effect) => effect.is(setStructure));
    if (fresh) return fresh.value.outline;
    return headings && docChanged ? carried(headings, changes) : headings;
  },
});

const sameNames = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, docChanged, selection }) =>
    effects.find((effect) => effect.is(setSameName))?.value ?? (docChanged || selection ? Decoration.none : marks),
  provide: (field) => EditorView.decorations.from(field),
});

async function markSameName(view: EditorView, signal: AbortSignal): Promise<void> {
  if (!view.state.selection.main.empty) return;
  const found = await typing.call(sameName, spotOf(view.state), { signal });
  if (found.length < 2) return;
  view.dispatch({ effects: setSameName.of(marksOf(found.map(({ start, end }) => [start, end, "same"]))) });
}

export function showStructure(view: EditorView, structure: Structure): void {
  view.dispatch({ effects: setStructure.of(structure) });
}

export const marks = [syntaxHighlighting(yamlColours), colours, outline, sameNames, followingCursor(350, markSameName)];
