import { Undo2, X } from "lucide-preact";
import { focusOn } from "./CodeBox";
import { earlier, forget, isOwn, switchTo } from "./earlier";
import examples from "./examples.json";
import { asked } from "./inquiry";
import { type Asked, readAsked } from "./shape";

function bringBack(wanted: Asked): void {
  switchTo(wanted);
  focusOn("odds-question-0");
}

export function Examples() {
  const [latest] = earlier.value;
  return (
    <div>
      <fieldset aria-label="Examples">
        <div class="odds-chips">
          <span class="soft">Try</span>
          {examples.inquiries.map(({ title, ...inquiry }) => (
            <button key={title} type="button" class="chip" onClick={() => switchTo(readAsked(inquiry))}>
              {title}
            </button>
          ))}
        </div>
      </fieldset>
      {latest && !isOwn(asked.value) && (
        <button type="button" class="quiet" onClick={() => bringBack(latest)}>
          <Undo2 />
          Back to my question
        </button>
      )}
    </div>
  );
}

export function EarlierQuestions() {
  if (!earlier.value.length) return null;
  return (
    <details>
      <summary id="odds-earlier">Earlier questions ({earlier.value.length})</summary>
      {earlier.value.map((each, place) => {
        const title = each.questions.flatMap(({ text }) => text.trim() || []).join(" · ");
        const remove = () => {
          forget(each);
          focusOn(earlier.peek().length ? "odds-earlier" : "odds-question-0");
        };
        return (
          <div key={place} class="odds-line odds-earlier">
            <button type="button" class="quiet" onClick={() => bringBack(each)}>
              <code>{title}</code>
            </button>
            <button type="button" class="quiet icon" aria-label={`Forget ${title}`} onClick={remove}>
              <X />
            </button>
          </div>
        );
      })}
    </details>
  );
}

export function Notation() {
  return (
    <details>
      <summary>How to write a question</summary>
      <dl class="odds-notation">
        {examples.notation.map(([text, meaning]) => (
          <div key={text}>
            <dt>
              <code>{text}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
