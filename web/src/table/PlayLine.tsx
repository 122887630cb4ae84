import { CornerDownLeft, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { useCall } from "../engine/useCall";
import { python } from "./calls";
import { Playing } from "./Playing";
import type { Sitting } from "./sitting";

/** A line to type a play on. While something is typed, what may come next stands in place of the `children`. */
export function PlayLine({ sitting, children }: { sitting: Sitting; children: ComponentChildren }) {
  const input = useRef<HTMLInputElement>(null);
  const [line, setLine] = useState("");
  const [earlier] = useState<string[]>([]);
  const { result } = useCall(
    async (signal) => ({ line, offers: line ? await python.complete({ path: sitting.path, line }, signal) : [] }),
    [line],
  );
  const offers = line && result ? result.offers : [];

  /** The line is free for the next play at once, and comes back if this one is not played. */
  async function submit(event: Event) {
    event.preventDefault();
    const typed = line.trim();
    if (!typed) return;
    earlier.push(typed);
    setLine("");
    if (typed === "undo") await sitting.undo();
    else if (!(await sitting.playLine(typed))) setLine((now) => now || line);
  }

  function recall(event: KeyboardEvent) {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const lines = [...new Set(earlier.toReversed())];
    const at = lines.indexOf(line) + (event.key === "ArrowUp" ? 1 : -1);
    setLine(at < 0 ? "" : (lines[at] ?? line));
  }

  function accept(text: string, start: number) {
    const before = [...(result?.line ?? line)].slice(0, start).join("");
    const goesOn = text.endsWith("=") || before.includes("(");
    setLine(before + text + (goesOn ? "" : " "));
    input.current?.focus();
  }

  return (
    <div class="table-dock">
      <Playing sitting={sitting} />
      <div class="table-dock-row" hidden={offers.length > 0}>
        {children}
      </div>
      <div class="table-strip" hidden={!offers.length}>
        {offers.map(({ text, start }) => (
          <button key={text} type="button" class="chip" onClick={() => accept(text, start)}>
            {text}
          </button>
        ))}
      </div>
      <form class="table-dock-row" onSubmit={submit}>
        <button type="button" class="quiet" onClick={() => sitting.undo()}>
          <Undo2 />
          Undo
        </button>
        <input
          ref={input}
          type="text"
          aria-label="Type a play or dice"
          placeholder="A play, or 2d6+1"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterKeyHint="go"
          value={line}
          onInput={(event) => setLine(event.currentTarget.value)}
          onKeyDown={recall}
        />
        <button type="submit" class="icon" aria-label="Play the line">
          <CornerDownLeft />
        </button>
      </form>
    </div>
  );
}
