/** On a touch screen, to focus a text box would cover half the page with keys. */
export const hasKeyboard = () => matchMedia("(pointer: fine)").matches;

/** An Enter that is held a moment too long must not play, or undo, again and again. */
export function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.repeat && event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
}

/** A double click must not play twice, or answer a question that has not been read. */
export const once = (act: () => void) => (event: MouseEvent) => event.detail !== 2 && act();
