/** A play's questions: a choice to make, or real dice to read. Closing it cancels the play. */

import { Delete } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { Problems } from "../ui/Problems";
import { hasKeyboard, once } from "./gestures";
import { Die, Lines } from "./Story";
import type { Asking } from "./sitting";

const MOST_TAPPED = 30; // dice; more are typed
const ROLL_ONE = "?";
const ROLL_THE_REST = "...";

export function QuestionDialog({ question, reply, cancel }: Asking) {
  const answers = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    const typed = hasKeyboard() && answers.current?.querySelector("input");
    (typed || answers.current)?.focus();
    answers.current?.scrollIntoView({ block: "nearest" });
  }, [question]);
  return (
    <Dialog title={question.kind === "dice" ? "Your dice" : "Your choice"} onClose={cancel} insistent>
      <div class="table-play table-so-far" role="log" aria-label="So far">
        <Lines lines={question.so_far} />
      </div>
      <fieldset key={`${question.turn} ${question.key}`} ref={answers} class="table-question stack" tabIndex={-1}>
        <legend>
          <b>{question.title}</b> {question.request}
        </legend>
        {question.kind === "dice" ? (
          <Faces question={question} reply={reply} />
        ) : (
          <div class="table-options">
            {question.options.map((option, place) => (
              <button key={place} type="button" onClick={once(() => reply(place))}>
                {option}
              </button>
            ))}
          </div>
        )}
      </fieldset>
    </Dialog>
  );
}

/** The last face that is tapped sends them all. */
function Faces({ question: { options, number, problem, request }, reply }: Omit<Asking, "cancel">) {
  const [tapped, setTapped] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  function tap(face: string) {
    const faces = [...tapped, face].slice(0, number);
    setTapped(faces);
    if (faces.length === number) reply(faces);
  }
  return (
    <>
      <div role="alert" class="table-status">
        {problem && <Problems problems={[problem]} />}
      </div>
      {options.length > 0 && number <= MOST_TAPPED && (
        <>
          <div class="table-slots">
            <span class="table-dice" role="status">
              {Array.from({ length: number }, (_, at) => (
                <Die key={at} face={tapped[at] ?? ""} term={request} />
              ))}
            </span>
            <button
              type="button"
              class="quiet icon"
              aria-label="Take back a face"
              disabled={!tapped.length}
              onClick={() => setTapped(tapped.slice(0, -1))}
            >
              <Delete />
            </button>
          </div>
          <div class={options.every((face) => face.length <= 3) ? "table-faces short" : "table-faces"}>
            {options.map((face) => (
              <button key={face} type="button" onClick={() => tap(face)}>
                {face === "-" ? "−" : face}
              </button>
            ))}
          </div>
        </>
      )}
      <form
        class="table-pair"
        onSubmit={(event) => {
          event.preventDefault();
          if (typed.trim()) reply(typed);
        }}
      >
        <input
          type="text"
          aria-label="Type the faces"
          placeholder={number === 1 ? "Type the face" : `Type the ${number} faces`}
          autocomplete="off"
          autocapitalize="off"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit">Enter</button>
      </form>
      <div class="table-options">
        <button
          type="button"
          onClick={() => reply(tapped.length ? Array.from({ length: number }, (_, at) => tapped[at] ?? ROLL_ONE) : [])}
        >
          Roll these for me
        </button>
        <button type="button" onClick={() => reply([...tapped, ROLL_THE_REST])}>
          Roll all the rest
        </button>
      </div>
    </>
  );
}
