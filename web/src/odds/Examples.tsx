import { Undo2 } from "lucide-preact";
import { focusOn } from "./CodeBox";
import examples from "./examples.json";
import { asked, replace, setAside } from "./inquiry";

export function Examples() {
  const bringBack = () => {
    asked.value = setAside.peek() ?? asked.peek();
    setAside.value = null;
    focusOn("odds-question-0");
  };
  return (
    <div>
      <fieldset aria-label="Examples">
        <div class="odds-chips">
          <span class="soft">Try</span>
          {examples.inquiries.map(({ title, ...inquiry }) => (
            <button key={title} type="button" class="chip" onClick={() => replace(inquiry)}>
              {title}
            </button>
          ))}
        </div>
      </fieldset>
      {setAside.value && (
        <button type="button" class="quiet" onClick={bringBack}>
          <Undo2 />
          Back to my question
        </button>
      )}
    </div>
  );
}

export function Notation() {
  return (
    <details class="odds-help">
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
