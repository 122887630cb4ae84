import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import { ArrowLeft, Ellipsis, Info, ListTree, type LucideIcon, Redo2, Search, Undo2 } from "lucide-preact";
import { isYaml } from "../names";
import { ask } from "./commands";
import { explain } from "./explaining";
import type { OpenFile } from "./OpenFile";
import { goBack, trail } from "./session";

interface ToolProps {
  title: string;
  Icon: LucideIcon;
  onClick: () => void;
  /** Its title is shown where there is room. */
  worded?: boolean;
  disabled?: boolean;
}

/** Pressing it leaves the focus in the text, and a phone's keyboard up. */
function Tool({ title, Icon, worded, ...rest }: ToolProps) {
  return (
    <button
      type="button"
      class="quiet"
      aria-label={title}
      title={title}
      onMouseDown={(event) => event.preventDefault()}
      {...rest}
    >
      <Icon />
      {worded && <span>{title}</span>}
    </button>
  );
}

export function Toolbar({ open: { file, view, state } }: { open: OpenFile }) {
  return (
    <div class="rules-tools">
      {isYaml(file) && (
        <>
          <Tool title="Contents" Icon={ListTree} worded onClick={() => ask("outline")(view)} />
          <Tool title="Explain" Icon={Info} worded onClick={() => explain(view)} />
        </>
      )}
      {trail.value.length > 0 && <Tool title="Back" Icon={ArrowLeft} worded onClick={goBack} />}
      <span class="rules-gap" />
      {!view.state.readOnly && (
        <>
          <Tool title="Undo" Icon={Undo2} disabled={!undoDepth(state.value)} onClick={() => undo(view)} />
          <Tool title="Redo" Icon={Redo2} disabled={!redoDepth(state.value)} onClick={() => redo(view)} />
        </>
      )}
      <Tool title="Search" Icon={Search} onClick={() => openSearchPanel(view)} />
      {isYaml(file) && <Tool title="More commands" Icon={Ellipsis} onClick={() => ask("commands")(view)} />}
    </div>
  );
}
