/** A list of names under a box, to finish the word at the cursor. None is taken unless the user picks it. */

import { useId, useState } from "preact/hooks";
import { useCall } from "../engine/useCall";
import type { OfferedName } from "./remote";

export type Suggest = (before: string, signal: AbortSignal) => Promise<OfferedName[]>;

/** The answer goes first. */
const PAUSE = 150;

export function useSuggestions(
  value: string,
  suggest: Suggest | undefined,
  onPick: (text: string, cursor: number) => void,
) {
  const id = useId();
  const [before, setBefore] = useState<string | null>(null);
  const [active, setActive] = useState(-1);
  const { result } = useCall(
    async (signal) => {
      if (before === null || !suggest) return null;
      await new Promise((resume) => setTimeout(resume, PAUSE));
      signal.throwIfAborted();
      return { before, found: await suggest(before, signal) };
    },
    [before],
  );
  const offered = result?.before === before && value.startsWith(before) ? result.found : [];

  /** For the text before the cursor. Null closes the list. */
  function follow(text: string | null): void {
    setBefore(text);
    setActive(-1);
  }

  function pick({ text, typed }: OfferedName): void {
    const cursor = before?.length ?? 0;
    const start = value.slice(0, cursor - typed.length) + text;
    follow(null);
    onPick(start + value.slice(cursor).replace(/^[\p{L}\p{N}_]+/u, ""), start.length);
  }

  /** Tells whether the key was the list's. */
  function takeKey(key: string): boolean {
    const count = offered.length;
    if (key === "ArrowDown" && count) setActive((active + 1) % count);
    else if (key === "ArrowUp" && count) setActive(active > 0 ? active - 1 : count - 1);
    else if ((key === "Enter" || key === "Tab") && offered[active]) pick(offered[active]);
    else {
      follow(null);
      return key === "Escape";
    }
    return true;
  }

  const list = offered.length > 0 && (
    <div id={id} class="odds-suggestions" role="listbox" aria-label="Names">
      {offered.map((each, place) => (
        <button
          key={each.text}
          id={`${id}-${place}`}
          type="button"
          role="option"
          class="quiet"
          tabIndex={-1}
          aria-selected={place === active}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => pick(each)}
        >
          {each.text} <span class="soft">{each.about}</span>
        </button>
      ))}
    </div>
  );
  const attributes = suggest && {
    "aria-autocomplete": "list" as const,
    "aria-controls": list ? id : undefined,
    "aria-activedescendant": offered[active] && `${id}-${active}`,
  };
  return { list, attributes, follow, takeKey };
}
