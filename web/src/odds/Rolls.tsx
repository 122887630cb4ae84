import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { problemsOf } from "../engine/failures";
import { quick } from "../engine/lanes";
import type { Problem } from "../engine/messages";
import { announce } from "../ui/Notices";
import { Problems } from "../ui/Problems";
import { key } from "./answering";
import { focusOn } from "./CodeBox";
import { asked } from "./inquiry";
import { type Rolled, roll } from "./remote";

const latest = signal<{ key: string; number: number; rolled: Rolled[]; problems: Problem[] } | null>(null);

export async function rollOnce(): Promise<void> {
  const blank = { key: key.peek(), number: (latest.peek()?.number ?? 0) + 1, rolled: [], problems: [] };
  try {
    const rolled = await quick.call(roll, { inquiry: asked.peek() });
    latest.value = { ...blank, rolled };
    announce(rolled.map(({ name, value }) => `${name} rolled ${value}.`).join(" "));
  } catch (error) {
    latest.value = { ...blank, problems: problemsOf(error) };
  }
}

/** A total tells nothing if it is the only die's face, or the result that follows it. */
function isObvious({ faces, after }: Rolled["lines"][number], result: string | null): boolean {
  return after === `= ${result}` || (faces.length === 1 && after === `= ${faces[0].text}`);
}

export function Rolls() {
  if (latest.value?.key !== key.value) return null;
  const { rolled, problems, number } = latest.value;
  const { when, best } = asked.value;
  const close = () => {
    latest.value = null;
    focusOn("odds-roll");
  };
  return (
    <section class="odds-rolls" aria-label="The roll">
      <div key={number} class="stack">
        <Problems problems={problems} />
        {rolled.map(({ name, lines, value }, place) => (
          <div key={place} class="odds-rolled">
            {lines.map(({ before, faces, after }, line) => (
              <p key={line} class="row">
                <span class="soft">{before}</span>
                {faces.map(({ text, dropped }, face) => (
                  <span key={face} class="odds-die" data-dropped={dropped}>
                    {dropped && <span class="unseen">dropped </span>}
                    {text}
                  </span>
                ))}
                {!isObvious(lines[line], lines.length > 1 ? null : value) && <span>{after}</span>}
              </p>
            ))}
            <p>
              <b>{value}</b>{" "}
              {(rolled.length > 1 || asked.value.sweeps.length > 0) && <span class="soft">for {name}</span>}
            </p>
          </div>
        ))}
        {when?.trim() && <p class="soft">A roll need not meet the condition.</p>}
        {best && <p class="soft">A roll takes the first option of each choice.</p>}
      </div>
      <button type="button" class="quiet icon" aria-label="Put the dice away" onClick={close}>
        <X />
      </button>
    </section>
  );
}
