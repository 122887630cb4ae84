import "./files.css";
import "./warnings";
import { signal } from "@preact/signals";
import { Folder } from "lucide-preact";
import { attempt, isDialogOpen, open } from "./actions";
import { FilesDialog } from "./FilesDialog";
import { dropped } from "./reading";

/** How many elements a drag of files has entered and not left. */
const dragDepth = signal(0);

/** It comes before the editor, which would paste a dropped file's text. */
function onFileDrag(type: "dragenter" | "dragleave" | "dragover" | "drop", handle: (transfer: DataTransfer) => void) {
  const listener = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    handle(event.dataTransfer);
  };
  addEventListener(type, listener, { capture: true });
}

onFileDrag("dragenter", () => dragDepth.value++);
onFileDrag("dragleave", () => (dragDepth.value = Math.max(0, dragDepth.value - 1)));
onFileDrag("dragover", (transfer) => (transfer.dropEffect = "copy"));
onFileDrag("drop", (transfer) => {
  dragDepth.value = 0;
  attempt(() => dropped(transfer).then(open));
});
addEventListener("pointermove", () => (dragDepth.value = 0)); // an element that is removed under a drag is never left

export function FilesButton() {
  return (
    <>
      <button
        type="button"
        class="quiet files-button"
        aria-haspopup="dialog"
        onClick={() => (isDialogOpen.value = true)}
      >
        <Folder />
        Files
      </button>
      {isDialogOpen.value && <FilesDialog />}
      {dragDepth.value > 0 && <div class="files-drop">Drop to open</div>}
    </>
  );
}
