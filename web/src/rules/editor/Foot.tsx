/** What stands below the text: its problems, or why it cannot be changed. */

import { signal } from "@preact/signals";
import { ChevronDown, ChevronUp, CircleCheck, Lock, TriangleAlert } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { files } from "../../store/files";
import { announce } from "../../ui/Notices";
import { sentence } from "../../ui/Problems";
import { isBundled, isYaml, titleOf } from "../names";
import { progress } from "./checking";
import { type PlacedProblem, problemsIn } from "./diagnostics";
import { applyFix } from "./edits";
import type { OpenFile } from "./OpenFile";
import { destination, jump, remark, spotOf, wantsToEdit } from "./session";

const REMARK_MILLISECONDS = 6000;
const OFFER = "An included game stays as it is. Your changes go in a house rule.";

/** A phone has little room for it beside its keyboard. */
const isListOpen = signal(matchMedia("(width >= 46rem)").matches);

export function Foot({ open, onStartHouseRule }: { open: OpenFile; onStartHouseRule: () => void }) {
  useEffect(() => {
    const timer = setTimeout(() => (remark.value = null), REMARK_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [remark.value]);
  return (
    <div class="rules-foot">
      {remark.value && <p class="rules-remark">{remark.value}</p>}
      {isBundled(open.file) ? (
        <Locked onStart={onStartHouseRule} />
      ) : isYaml(open.file) ? (
        <Verdict open={open} />
      ) : (
        <p class="rules-status soft">Any problems in this file are shown in the rules that use it.</p>
      )}
    </div>
  );
}

function Locked({ onStart }: { onStart: () => void }) {
  const isOffered = wantsToEdit.value;
  useEffect(() => {
    if (isOffered) announce(`${OFFER} The button after the text starts one.`);
  }, [isOffered]);
  return (
    <div class={isOffered ? "rules-status rules-offer" : "rules-status soft"}>
      <Lock />
      <p class="rules-gap">{isOffered ? OFFER : "Read only"}</p>
      <button type="button" class={isOffered ? "primary" : "quiet"} onClick={onStart}>
        Start a house rule
      </button>
    </div>
  );
}

function Verdict({ open }: { open: OpenFile }) {
  const { stage, isStrange, unlisted = 0, failure } = progress.value;
  const problems = problemsIn(open.state.value);
  const count = problems.length + unlisted;
  const counted = `${count || "No"} problem${count === 1 ? "" : "s"}`;
  useEffect(() => {
    if (problems.length) announce(counted);
  }, [problems.length]);
  const faulty = useRef<OpenFile | null>(null);
  const isSound = !count && stage === "done" && !failure && !isStrange;
  useEffect(() => {
    if (count) faulty.current = open;
    else if (isSound) {
      if (faulty.current === open) announce("The last problem is mended.");
      faulty.current = null;
    }
  }, [count, isSound, open]);
  const activity = { checking: "Checking…", testing: "Testing rolls and examples…", done: "" }[stage];
  const doubt = failure
    ? `The check did not finish: ${failure.message}.`
    : isStrange && "This is not checked, since rules and games start with format: 1.";
  return (
    <>
      <div class="rules-status">
        {count > 0 ? (
          <button
            type="button"
            class={`quiet rules-count ${problems.some(({ severity }) => severity === "error") ? "error" : "warning"}`}
            aria-expanded={isListOpen.value}
            onClick={() => (isListOpen.value = !isListOpen.value)}
          >
            <TriangleAlert />
            {counted}
            {isListOpen.value ? <ChevronDown /> : <ChevronUp />}
          </button>
        ) : (
          isSound && (
            <p class="rules-sound">
              <CircleCheck />
              {counted}
            </p>
          )
        )}
        <p class="soft">{doubt || activity}</p>
      </div>
      {count > 0 && isListOpen.value && (
        <ul class="rules-problems" aria-label="Problems">
          {problems.map((each, index) => (
            <ProblemItem key={index} open={open} placed={each} />
          ))}
          {unlisted > 0 && <li class="soft">And {unlisted} more.</li>}
        </ul>
      )}
    </>
  );
}

function ProblemItem({ open: { file, view }, placed }: { open: OpenFile; placed: PlacedProblem }) {
  const { from, to, snapshot, problem } = placed;
  const { severity, message, hint, fixes, origin } = problem;
  const isStale = snapshot !== files.value;
  return (
    <li class={severity}>
      <button type="button" class="rules-problem" onClick={() => (destination.value = { file, start: from, end: to })}>
        <span class="rules-line">
          <span class="unseen">{severity}, </span>Line {view.state.doc.lineAt(from).number}
        </span>
        <span>
          <b>{sentence(message)}</b> {hint}
        </span>
      </button>
      {(fixes.length > 0 || origin) && (
        <div class="row">
          {fixes.map((fix) => (
            <button key={fix.title} type="button" disabled={isStale} onClick={() => applyFix(view, fix, snapshot)}>
              {fix.title}
            </button>
          ))}
          {origin && (
            <button type="button" disabled={isStale} onClick={() => jump(spotOf(view.state, from), origin)}>
              Show in {titleOf(origin.file)}
            </button>
          )}
        </div>
      )}
    </li>
  );
}
