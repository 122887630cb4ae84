import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { isBundled, isYaml, titleOf } from "../names";
import { commandKeys } from "./commands";
import { completion } from "./completion";
import { goToDefinition } from "./definition";
import { droppingEdited } from "./diagnostics";
import { closeCards, explaining } from "./explaining";
import { hangingIndent, newLine } from "./indentation";
import { marks } from "./marks";
import { fileOf, spotOf, wantsToEdit } from "./session";
import { closeSignature, signatureHelp } from "./signature";

const MARGIN = 6; // pixels between a tooltip and the window's edge

function offerHouseRule(): void {
  wantsToEdit.value = true;
}

const readOnly = [
  EditorState.readOnly.of(true),
  EditorView.contentAttributes.of({ inputmode: "none" }),
  EditorView.domEventObservers({
    keydown({ key, ctrlKey, metaKey }) {
      if (!ctrlKey && !metaKey && /^(.|Enter|Backspace|Delete|F2)$/u.test(key)) offerHouseRule();
    },
    beforeinput: offerHouseRule,
    paste: offerHouseRule,
    cut: offerHouseRule,
  }),
];

const definitionOnClick = EditorView.domEventHandlers({
  mousedown(event, view) {
    const isAsking = event.button === 0 && (event.ctrlKey || event.metaKey);
    const position = isAsking ? view.posAtCoords(event) : null;
    if (position !== null) goToDefinition(view, spotOf(view.state, position));
    return position !== null;
  },
});

function tooltipSpace(view: EditorView) {
  const { top, bottom } = view.dom.closest(".rules")?.getBoundingClientRect() ?? { top: 0, bottom: innerHeight };
  const visibleBottom = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
  return { left: MARGIN, right: innerWidth - MARGIN, top: Math.max(0, top), bottom: Math.min(bottom, visibleBottom) };
}

/** Escape passes on, so that CodeMirror lets the next Tab leave the text. */
const forYaml = () => [
  yaml(),
  indentUnit.of("  "),
  bracketMatching(),
  lintGutter(),
  droppingEdited,
  tooltips({ tooltipSpace }),
  EditorView.lineWrapping,
  hangingIndent,
  marks,
  completion,
  signatureHelp,
  explaining,
  definitionOnClick,
  EditorView.domEventObservers({ blur: (_, view) => void setTimeout(() => closeSignature(view)) }),
  Prec.high(
    keymap.of([
      ...commandKeys,
      { key: "Escape", run: (view) => closeCards(view) || closeSignature(view) },
      { key: "Enter", run: newLine },
      { key: "Tab", run: (view) => acceptCompletion(view) || indentMore(view), shift: indentLess },
    ]),
  ),
];

export function extensions(file: string): Extension {
  const takesTab = isYaml(file) && !isBundled(file);
  return [
    fileOf.of(file),
    EditorView.contentAttributes.of({
      "aria-label": `Text of ${titleOf(file)}`,
      tabindex: "0",
      ...(takesTab && { "aria-description": "Tab indents. To leave the text, press Escape and then Tab." }),
    }),
    lineNumbers(),
    highlightSpecialChars(),
    highlightActiveLine(),
    drawSelection(),
    EditorView.scrollMargins.of(() => ({ bottom: 24 })),
    history(),
    search({ top: true, scrollToMatch: (range) => EditorView.scrollIntoView(range, { y: "center" }) }),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    isYaml(file) ? forYaml() : [],
    isBundled(file) ? readOnly : [],
  ];
}
