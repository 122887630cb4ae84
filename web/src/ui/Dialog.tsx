import "./dialog.css";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** A stray tap beside it does not close it. */
  insistent?: boolean;
  children: ComponentChildren;
}

/** It is open for as long as it is rendered. On a phone it rises from the bottom. */
export function Dialog({ title, onClose, wide, insistent, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    const opener = document.activeElement;
    dialog?.setAttribute("closedby", insistent ? "closerequest" : "any");
    dialog?.showModal();
    return () => {
      if (opener instanceof HTMLElement) queueMicrotask(() => opener.focus());
    };
  }, []);
  return (
    <dialog ref={element} class={wide ? "wide" : undefined} aria-labelledby={heading} onClose={onClose}>
      <div class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <button type="button" class="quiet icon" aria-label="Close" onClick={onClose}>
          <X />
        </button>
      </div>
      <div class="dialog-body stack">{children}</div>
    </dialog>
  );
}
