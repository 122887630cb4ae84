import "./visiting";
import { Share2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { ShareDialog } from "./ShareDialog";

export function ShareButton() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="quiet files-button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Share2 />
        Share
      </button>
      {isOpen && <ShareDialog onClose={() => setOpen(false)} />}
    </>
  );
}
