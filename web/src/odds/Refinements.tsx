/** What holds for all the questions: sweeps, a condition, the best play, and the depth of explosions. */

import { X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { isStale, shown } from "./answering";
import { CodeBox, focusOn } from "./CodeBox";
import { asked, change } from "./inquiry";
import { Segments } from "./Segments";
import { depthOf, GREATEST_DEPTH, type Sweep } from "./shape";
import { isAtFault, Troubles } from "./Troubles";

export function addSweep(sweep: Sweep = { name: "", values: "1..6" }): void {
  const { sweeps } = asked.peek();
  change({ sweeps: [...sweeps, sweep] });
  focusOn(`odds-sweep-${sweeps.length}-${sweep.name ? "values" : "name"}`);
}

export function Sweeps() {
  const { sweeps } = asked.value;
  const names = sweeps.map(({ name }) => name.trim());
  const unused = isStale.value ? undefined : names.find((name) => name && !shown.value?.answer.swept.includes(name));
  const remove = (place: number) => {
    change({ sweeps: sweeps.toSpliced(place, 1) });
    focusOn("odds-question-0");
  };
  return (
    <fieldset class="odds-refinement">
      <legend>Try every value of</legend>
      {sweeps.map((sweep, place) => {
        const which = place ? "second sweep" : "sweep";
        const edit = (parts: Partial<Sweep>) => change({ sweeps: sweeps.with(place, { ...sweep, ...parts }) });
        return (
          <div key={place} class="odds-line">
            <CodeBox
              id={`odds-sweep-${place}-name`}
              label={`Name in the ${which}`}
              placeholder="name"
              value={sweep.name}
              onChange={(name) => edit({ name })}
            />
            <span class="soft">in</span>
            <CodeBox
              id={`odds-sweep-${place}-values`}
              label={`Values of the ${which}`}
              placeholder="0..5 or 1, 3"
              value={sweep.values}
              onChange={(values) => edit({ values })}
            />
            <button type="button" class="quiet icon" aria-label={`Remove the ${which}`} onClick={() => remove(place)}>
              <X />
            </button>
          </div>
        );
      })}
      <Troubles place="sweeps" />
      {names.includes("") ? (
        <p class="soft">
          Put a name in the question, like the <code>n</code> of <code>2d6 + n</code>, and give it here. An option, or a
          field of a sheet, works too.
        </p>
      ) : names[0] === names[1] ? (
        <p class="soft">Both have the same name, so only the second counts.</p>
      ) : (
        unused && (
          <p class="soft">
            No question uses <code>{unused}</code> yet, so it is not swept.
          </p>
        )
      )}
    </fieldset>
  );
}

export function Condition() {
  const when = asked.value.when ?? "";
  return (
    <fieldset class="odds-refinement">
      <legend>Count only the cases when</legend>
      <CodeBox
        id="odds-when"
        label="Condition"
        placeholder="hit >= 12"
        value={when}
        invalid={isAtFault("when")}
        describedBy="odds-when-troubles"
        onChange={(when) => change({ when })}
      />
      <Troubles id="odds-when-troubles" place="when" text={when} onFixed={(when) => change({ when })} />
      {!when.trim() && (
        <p class="soft">
          To test a roll, name it in the question: <code>hit = d20; hit + 2</code>
        </p>
      )}
    </fieldset>
  );
}

export function BestPlay() {
  return (
    <fieldset class="odds-refinement">
      <legend>Make each choice so that the result is</legend>
      <Segments
        value={asked.value.best}
        onChange={(best) => change({ best })}
        choices={[
          ["max", "Highest"],
          ["min", "Lowest"],
        ]}
      />
    </fieldset>
  );
}

export function Depth({ depth }: { depth: number }) {
  const [typed, setTyped] = useState(String(depth));
  useEffect(() => setTyped(String(depth)), [depth]);
  const read = (text: string) => (text.trim() ? depthOf(Number(text)) : null);
  const enter = (text: string) => {
    setTyped(text);
    change({ depth: read(text) ?? depth });
  };
  const remove = () => {
    change({ depth: null });
    focusOn("odds-question-0");
  };
  return (
    <fieldset class="odds-refinement">
      <legend>Let each die explode at most</legend>
      <div class="odds-line odds-depth">
        <input
          id="odds-depth"
          type="text"
          inputMode="numeric"
          autocomplete="off"
          aria-label="Depth of explosions"
          aria-invalid={read(typed) === null}
          value={typed}
          onInput={({ currentTarget }) => enter(currentTarget.value)}
          onBlur={() => setTyped(String(depth))}
        />
        <span class="soft">{depth === 1 ? "time" : "times"}</span>
        <button type="button" class="quiet icon" aria-label="Go back to the usual depth" onClick={remove}>
          <X />
        </button>
      </div>
      <p class="soft">
        {read(typed) === null
          ? `Give a whole number from 0 to ${GREATEST_DEPTH.toLocaleString("en")}.`
          : "AnyDice stops at 2. Without this, a die is cut short less than once in a million."}
      </p>
    </fieldset>
  );
}
