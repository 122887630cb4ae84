import type { EditorView } from "@codemirror/view";
import { files } from "../../store/files";
import { definitions, type Spot, typing } from "./calls";
import { sayWhyNot } from "./edits";
import { jump, question, say, spotOf } from "./session";

/** An answer that comes after the user has moved on is dropped. */
export async function goToDefinition(view: EditorView, spot: Spot = spotOf(view.state)): Promise<void> {
  const [snapshot, { selection }] = [files.peek(), view.state];
  const found = await typing.call(definitions, spot).catch(sayWhyNot);
  if (!found || snapshot !== files.peek() || !view.dom.isConnected || !view.state.selection.eq(selection)) return;
  if (found.length === 1) jump(spot, found[0].range);
  else if (found.length) question.value = { about: "definitions", spot };
  else say("There is no definition to go to from here.");
}
