import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

export interface Choice {
  /** What narrowing looks in. */
  words: string;
  content: ComponentChildren;
  aside?: string;
  depth?: number;
  choose: () => void;
}

const FEW = 12;
const MOST_SHOWN = 400;

/** A list to pick one from. A long one can be narrowed, and Enter then takes the first. */
export function Choices({ choices }: { choices: Choice[] }) {
  const [sought, setSought] = useState("");
  const holder = useRef<HTMLFormElement>(null);
  const stops = () => [...(holder.current?.querySelectorAll<HTMLElement>("input, button") ?? [])];
  useEffect(() => {
    if (matchMedia("(hover: hover)").matches) stops()[0]?.focus();
  }, []);
  const found = choices.filter(({ words }) => words.toLowerCase().includes(sought.trim().toLowerCase()));

  function step(event: KeyboardEvent) {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    stops()[stops().indexOf(event.target as HTMLElement) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  }

  function takeFirst(event: Event) {
    event.preventDefault();
    found[0]?.choose();
  }

  return (
    <form
      ref={holder}
      class={choices.length > FEW ? "rules-choices long" : "rules-choices"}
      onKeyDown={step}
      onSubmit={takeFirst}
    >
      {choices.length > FEW && (
        <input
          aria-label="Narrow the list"
          placeholder="Type to narrow the list"
          value={sought}
          onInput={(event) => setSought(event.currentTarget.value)}
        />
      )}
      <ul>
        {found.slice(0, MOST_SHOWN).map(({ content, aside, depth, choose }, index) => (
          <li key={index} style={{ marginLeft: `${sought ? 0 : (depth ?? 0)}rem` }}>
            <button type="button" onClick={choose}>
              <span>{content}</span>
              <span class="soft">{aside}</span>
            </button>
          </li>
        ))}
        {found.length > MOST_SHOWN && <li class="soft">And {found.length - MOST_SHOWN} more.</li>}
        {!found.length && <li class="soft">Nothing has those letters.</li>}
      </ul>
    </form>
  );
}
