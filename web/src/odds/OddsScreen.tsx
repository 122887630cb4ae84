import "./odds.css";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { AnswerCard } from "./AnswerCard";
import { keepAnswering } from "./answering";
import { EarlierQuestions, Examples, Notation } from "./Examples";
import { Questions } from "./Questions";

export function OddsScreen() {
  useLayoutEffect(keepAnswering, []);
  // The question is drawn and laid out a frame before the rest, to keep both tasks short.
  const [isWhole, setIsWhole] = useState(false);
  useEffect(() => setIsWhole(true), []);
  return (
    <div class="odds">
      <div class="odds-asking">
        <Questions />
        <Examples />
      </div>
      {isWhole && (
        <>
          <AnswerCard />
          <div class="odds-help stack">
            <EarlierQuestions />
            <Notation />
          </div>
        </>
      )}
    </div>
  );
}
