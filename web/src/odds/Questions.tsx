import { ChartSpline, Funnel, Plus, Trophy, X } from "lucide-preact";
import { quick } from "../engine/lanes";
import { CodeBox, focusOn } from "./CodeBox";
import { asked, change, changeQuestion } from "./inquiry";
import { addSweep, BestPlay, Condition, Depth, Sweeps } from "./Refinements";
import { RulesControls } from "./RulesControls";
import { suggest } from "./remote";
import { MOST_QUESTIONS, MOST_SWEEPS, type Question } from "./shape";
import { isAtFault, Troubles, troublesAt } from "./Troubles";

const boxId = (place: number) => `odds-question-${place}`;

function QuestionRow({ question, place }: { question: Question; place: number }) {
  const { questions, sweeps } = asked.value;
  const name = questions.length > 1 ? `Question ${place + 1}` : "Question";
  const unknown = sweeps.length < MOST_SWEEPS && troublesAt(place).find((each) => each.unknown)?.unknown;
  const parts = troublesAt(place).flatMap((each) => each.parts ?? []);
  const write = (text: string) => changeQuestion(place, { text });
  const remove = () => {
    change({ questions: questions.toSpliced(place, 1) });
    focusOn(boxId(Math.max(0, place - 1)));
  };
  const room = MOST_QUESTIONS - questions.length + 1;
  const split = () => {
    if (!isAtFault(place)) return; // the parts are of an earlier text
    change({ questions: questions.toSpliced(place, 1, ...parts.map((text) => ({ ...question, text }))) });
    focusOn(boxId(place));
  };
  return (
    <fieldset class="odds-question" aria-label={`${name} and its rules`}>
      <div class="odds-line">
        <CodeBox
          id={boxId(place)}
          label={name}
          value={question.text}
          placeholder={place ? "Label: 3d6" : "2d6 + 3"}
          invalid={isAtFault(place)}
          describedBy={`${boxId(place)}-troubles`}
          onChange={write}
          suggest={(text, signal) => quick.call(suggest, { question: { ...question, text } }, { signal })}
        />
        {questions.length > 1 && (
          <button type="button" class="quiet icon" aria-label={`Remove ${name.toLowerCase()}`} onClick={remove}>
            <X />
          </button>
        )}
      </div>
      <Troubles
        id={`${boxId(place)}-troubles`}
        place={place}
        text={question.text}
        onFixed={(text) => {
          write(text);
          focusOn(boxId(place));
        }}
      />
      {unknown && (
        <button type="button" onClick={() => addSweep({ name: unknown, values: "1..6" })}>
          <ChartSpline />
          Try {unknown} from 1 to 6
        </button>
      )}
      {parts.length > room && <p class="soft">There is room to compare {room} of them. Take the others out.</p>}
      {parts.length > 0 && parts.length <= room && (
        <button type="button" onClick={split}>
          <Plus />
          Compare these {parts.length}
        </button>
      )}
      <RulesControls question={question} place={place} />
    </fieldset>
  );
}

export function Questions() {
  const { questions, sweeps, when, best, depth } = asked.value;
  const compare = () => {
    const last = questions[questions.length - 1];
    change({ questions: [...questions, { ...last, text: last.rules ? last.text : "" }] });
    focusOn(boxId(questions.length));
  };
  const addCondition = () => {
    change({ when: when === null ? "" : null });
    focusOn("odds-when");
  };
  return (
    <div class="card stack">
      <h2>What are the odds of…</h2>
      {questions.map((question, place) => (
        <QuestionRow key={place} question={question} place={place} />
      ))}
      <div class="odds-tools">
        <button type="button" class="quiet" disabled={questions.length >= MOST_QUESTIONS} onClick={compare}>
          <Plus />
          Compare
        </button>
        <button type="button" class="quiet" disabled={sweeps.length >= MOST_SWEEPS} onClick={() => addSweep()}>
          <ChartSpline />
          Sweep
        </button>
        <button type="button" class="quiet" aria-pressed={when !== null} onClick={addCondition}>
          <Funnel />
          Condition
        </button>
        <button type="button" class="quiet" aria-pressed={!!best} onClick={() => change({ best: best ? null : "max" })}>
          <Trophy />
          Best play
        </button>
      </div>
      {sweeps.length > 0 && <Sweeps />}
      {when !== null && <Condition />}
      {best && <BestPlay />}
      {depth !== null && <Depth depth={depth} />}
    </div>
  );
}
