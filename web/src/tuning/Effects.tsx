/** What the changes do to the odds. It stays in view below the grids. */

import "./effects.css";
import { ChevronDown } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isAbort, problemsOf } from "../engine/failures";
import type { Problem } from "../engine/messages";
import { freeLane } from "../rules/checker";
import { toBase64Url } from "../store/bytes";
import { announce } from "../ui/Notices";
import { Problems, sentence } from "../ui/Problems";
import { labelOf } from "./grids";
import type { Session } from "./Session";
import { compare, type Shift, type ShownEffects } from "./types";

const MILLISECONDS_OF_CALM = 300;
const MOST_UNFOLDED = 2;

/** `of` is the reading of the grids that it answers. Until it `isDone`, it has only the edits. */
interface Answer {
  of: unknown;
  effects?: ShownEffects;
  problems?: Problem[];
  isDone: boolean;
}

function useAnswer(session: Session, isSettled: boolean): Answer | null {
  const [answer, setAnswer] = useState<Answer | null>(null);
  const read = session.read.value;
  useEffect(() => {
    if (!read || !isSettled || (answer?.of === read && answer.isDone)) return;
    const earlier = [...(read.shown.base ? [] : (session.opened ?? []))].filter(
      ([path, data]) => read.shown.files.includes(path) && read.from.get(path) !== data,
    );
    if (!read.shown.base && !earlier.length) return setAnswer({ of: read, isDone: true });
    const run = new AbortController();
    const timer = setTimeout(async () => {
      const opened = Object.fromEntries(earlier.map(([path, data]) => [path, toBase64Url(data)]));
      const onReport = (effects: ShownEffects) => setAnswer({ of: read, effects, isDone: false });
      try {
        const lane = await freeLane(run.signal);
        const options = { signal: run.signal, onReport, isShort: true };
        const effects = await lane.call(compare, { rules: session.rules, opened }, options);
        setAnswer({ of: read, effects, isDone: true });
        if (effects.charts.length) announce("The odds before and after are worked out.");
      } catch (error) {
        if (!isAbort(error)) setAnswer({ of: read, problems: problemsOf(error), isDone: true });
      }
    }, MILLISECONDS_OF_CALM);
    return () => {
      clearTimeout(timer);
      run.abort();
    };
  }, [read, isSettled]);
  return isSettled && answer?.of === read ? answer : null;
}

export function Effects({ session }: { session: Session }) {
  const [isOpen, setOpen] = useState(() => matchMedia("(width >= 46rem)").matches);
  const [isPending, hasMistakes] = [session.pending.value.length > 0, session.mistakes.value.length > 0];
  const answer = useAnswer(session, session.isCurrent.value && !isPending && !hasMistakes);
  const { shown, from } = session.read.value ?? {};
  const isUntouched = !shown?.base && !isPending && from === session.opened;
  const effects = answer?.effects;
  // While the text is read again the panel stays as it was, so that typing a comment does not open and shut it.
  const wasIdle = useRef(!shown?.base);
  const hasNothing = answer ? !answer.problems && !effects?.edits.length : wasIdle.current && !isPending;
  const isIdle = isUntouched || hasNothing;
  wasIdle.current = isIdle;
  // The panel takes its room from the grids, and must not cover the control that has just been used.
  useEffect(() => {
    if (!isIdle) document.querySelector(".tuning-list :is(input, select):focus")?.scrollIntoView({ block: "nearest" });
  }, [isIdle]);
  if (isIdle) return <p class="tuning-effects soft">Change anything, and what it does to the odds shows here.</p>;
  const waiting = hasMistakes
    ? "Waiting for the text to be mended."
    : isPending
      ? "Checking…"
      : "Working out the odds…";
  return (
    <section class="tuning-effects" aria-label="What it does to the odds" data-open={isOpen || undefined}>
      <h2>
        <button type="button" class="tuning-fold" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <span class="tuning-title">What it does</span>
          {isOpen && <span class="soft">against {shown?.base ?? "the rules as you opened them"}</span>}
          {!isOpen && (answer?.isDone ? <Headline effects={effects} /> : <span class="soft">{waiting}</span>)}
          <ChevronDown />
        </button>
      </h2>
      {isOpen && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <div class="stack" tabIndex={0}>
          {effects && <Edits effects={effects} />}
          {answer?.problems && <Problems problems={answer.problems} />}
          {answer?.isDone ? effects && <Charts effects={effects} /> : <p class="soft">{waiting}</p>}
        </div>
      )}
    </section>
  );
}

const sizeOf = ({ lengths }: Shift) => (lengths ? Math.abs(lengths[1] - lengths[0]) : 0);

/** The first rule's greatest shift, for the folded panel. Where room is short the words are cut, and never a figure. */
function Headline({ effects }: { effects?: ShownEffects }) {
  const [chart] = effects?.charts ?? [];
  const [shift] = chart?.shifts.toSorted((a, b) => sizeOf(b) - sizeOf(a)) ?? [];
  if (!shift) return <span class="soft">{effects ? "See what it touches" : "The odds could not be worked out."}</span>;
  return (
    <>
      <span class="soft">{shift.label || labelOf(chart.rule)}</span>
      <span class="tuning-figures">
        {shift.before} → {shift.after}
      </span>
    </>
  );
}

function Edits({ effects: { edits, more_edits } }: { effects: ShownEffects }) {
  const list = (
    <ul class="tuning-edits">
      {edits.map((edit) => (
        <li key={edit}>{sentence(edit.replace(/\.$/, ""))}</li>
      ))}
      {more_edits > 0 && <li>And {more_edits} more.</li>}
    </ul>
  );
  if (edits.length <= MOST_UNFOLDED) return list;
  return (
    <details>
      <summary>{edits.length + more_edits} changes</summary>
      {list}
    </details>
  );
}

function Charts({ effects: { charts, more_charts, examples, reached } }: { effects: ShownEffects }) {
  return (
    <>
      {charts.map(({ rule, subject, shifts, notes }) => (
        <div key={rule + subject}>
          <table class="tuning-shifts">
            <caption>
              <b>{labelOf(rule)}</b>
              {subject}
            </caption>
            <tbody>
              {shifts.map((shift, index) => (
                <ShiftRow key={index} shift={shift} />
              ))}
            </tbody>
          </table>
          {notes.length > 0 && <p class="soft">{notes.join(" ")}</p>}
        </div>
      ))}
      {more_charts > 0 && <p class="soft">The odds of {more_charts} more have moved too.</p>}
      {!charts.length && <p class="soft">No everyday roll changes, of those that need no character sheet.</p>}
      {reached.length > 0 && <p class="soft">It may also change: {reached.join(", ")}.</p>}
      {examples.length > 0 && (
        <details>
          <summary>Worked examples that now come out differently</summary>
          <ul class="tuning-edits">
            {examples.map((example) => (
              <li key={example}>{sentence(example)}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

function ShiftRow({ shift: { label, before, after, change, lengths } }: { shift: Shift }) {
  return (
    <tr>
      <th scope="row">{label || "Every time"}</th>
      {lengths && (
        <td class="tuning-bars" aria-hidden>
          {lengths.map((length, index) => (
            <span key={index} style={{ width: `${100 * length}%` }} />
          ))}
        </td>
      )}
      <td>
        <span class="soft">{before} →</span> {after}
      </td>
      <td>
        <b>{change.replace("-", "−")}</b>
        {change && after.endsWith("%") && <span class="soft"> pts</span>}
      </td>
    </tr>
  );
}
