/** A roll that comes to a choice is made again, with the same seed and one reply more. */

import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { problemsOf } from "../engine/failures";
import { quick } from "../engine/lanes";
import type { Problem } from "../engine/messages";
import { Lines } from "../table/Story";
import { announce } from "../ui/Notices";
import { Problems } from "../ui/Problems";
import { key } from "./answering";
import { focusOn } from "./CodeBox";
import { asked } from "./inquiry";
import { type Rolled, type Rolling, roll } from "./remote";

const LONGEST_BOLD = 24;

const latest = signal<{ key: string; rolling: Rolling; rolled: Rolled[]; problems: Problem[] } | null>(null);

async function rollWith(rolling: Rolling): Promise<void> {
  const blank = { key: key.peek(), rolling, rolled: [], problems: [] };
  try {
    const rolled = await quick.call(roll, rolling);
    latest.value = { ...blank, rolled };
    const told = rolled.map(({ name, lines, value, choice }) =>
      choice ? lines.map(({ text }) => `${text}.`).join(" ") : `${name} rolled ${value}.`,
    );
    announce(told.join(" "));
    const waiting = rolled.findIndex(({ choice }) => choice);
    if (waiting >= 0) focusOn(`odds-choice-${waiting}`);
    else if (rolling.replies.length || !rolling.asks) focusOn("odds-roll");
  } catch (error) {
    latest.value = { ...blank, problems: problemsOf(error) };
  }
}

export function rollOnce(): void {
  const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
  rollWith({ inquiry: asked.peek(), seed, replies: [], asks: true });
}

export function Rolls() {
  if (latest.value?.key !== key.value) return null;
  const { rolling, rolled, problems } = latest.value;
  const { when, best, depth, sweeps } = asked.value;
  const isNamed = rolled.length > 1 || sweeps.length > 0;
  const reply = (place: number, key: string, answer: number) => {
    const replies = rolled.map((_, each) => rolling.replies[each] ?? []);
    rollWith({ ...rolling, replies: replies.with(place, [...replies[place], { key, answer }]) });
  };
  const close = () => {
    latest.value = null;
    focusOn("odds-roll");
  };
  return (
    <section class="odds-rolls" aria-label="The roll">
      <div key={rolling.seed}>
        <Problems problems={problems} />
        {rolled.map(({ name, lines, value, choice }, place) => (
          <div key={place} class="odds-rolled">
            {isNamed && <p class="odds-roller">{name}</p>}
            <Lines lines={lines} />
            {value && !(lines.length === 1 && value === lines[0].outcome) && (
              <p>
                <span class="soft">Result</span> {value.length > LONGEST_BOLD ? value : <b>{value}</b>}
              </p>
            )}
            {choice && (
              <fieldset key={choice.turn} id={`odds-choice-${place}`} class="row" tabIndex={-1}>
                <legend>{choice.title}</legend>
                {choice.options.map((option, answer) => (
                  <button key={answer} type="button" onClick={() => reply(place, choice.key, answer)}>
                    {option}
                  </button>
                ))}
                {choice.turn > 0 && (
                  <button type="button" class="quiet" onClick={() => rollWith({ ...rolling, asks: false })}>
                    First option from here on
                  </button>
                )}
              </fieldset>
            )}
          </div>
        ))}
        {when?.trim() && <p class="soft">A roll need not meet the condition.</p>}
        {depth !== null && <p class="soft">A roll follows every explosion.</p>}
        {best && rolled.some(({ choice }) => choice) && <p class="soft">The best play is under the chart.</p>}
      </div>
      <button type="button" class="quiet icon" aria-label="Put the dice away" onClick={close}>
        <X />
      </button>
    </section>
  );
}
