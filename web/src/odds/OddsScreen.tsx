import "./odds.css";
import { useLayoutEffect } from "preact/hooks";
import { AnswerCard } from "./AnswerCard";
import { keepAnswering } from "./answering";
import { EarlierQuestions, Examples, Notation } from "./Examples";
import { Questions } from "./Questions";

export function OddsScreen() {
  useLayoutEffect(keepAnswering, []);
  return (
    <div class="odds">
      <div class="odds-asking">
        <Questions />
        <Examples />
      </div>
      <AnswerCard />
      <div class="odds-help stack">
        <EarlierQuestions />
        <Notation />
      </div>
    </div>
  );
}
