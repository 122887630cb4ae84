const GROUPS = "fieldset, section, dialog, .table-dock";

/** An element, and the groups round it from the inside out. */
function withGroups(element: HTMLElement): HTMLElement[] {
  const group = element.parentElement?.closest<HTMLElement>(GROUPS);
  return [element, ...(group ? withGroups(group) : [])];
}

const isUsable = (element: Element) => element.isConnected && !element.matches(":disabled");

/**
 * When the focused control goes or is disabled, its group takes the focus: a neighbour might be pressed by mistake.
 * When the last dialog goes, what opened the first takes it. Gives the way to stop.
 */
export function keepFocus(root: HTMLElement): () => void {
  let latest: HTMLElement[] = [];
  let beforeDialogs: HTMLElement[] = [];
  function note({ target }: FocusEvent) {
    if (!(target instanceof HTMLElement)) return;
    latest = withGroups(target);
    if (!target.closest("dialog")) beforeDialogs = latest;
  }
  const observer = new MutationObserver(() => {
    const active = document.activeElement;
    if (latest.every(isUsable) || (active && active !== document.body && isUsable(active))) return;
    const hasClosed = latest.some((each) => each.matches("dialog") && !each.isConnected);
    const heir = (hasClosed ? beforeDialogs : latest).find(isUsable);
    if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  });
  root.addEventListener("focusin", note);
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ["disabled"] });
  return () => {
    root.removeEventListener("focusin", note);
    observer.disconnect();
  };
}
