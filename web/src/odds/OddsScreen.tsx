import { useState } from "preact/hooks";
import type { Remote } from "../engine/lane";
import { quick } from "../engine/lanes";
import { useCall } from "../engine/useCall";
import { Problems } from "../ui/Problems";
import { RulesPicker } from "../ui/RulesPicker";

const mean: Remote<{ expression: string; rules: string | null }, string> = "odds.mean";

export function OddsScreen() {
  const [expression, setExpression] = useState("4d6kh3");
  const [rules, setRules] = useState<string | null>(null);
  const answer = useCall((signal) => quick.call(mean, { expression, rules }, { signal }), [expression, rules]);
  return (
    <div class="card stack">
      <input aria-label="Question" value={expression} onInput={(event) => setExpression(event.currentTarget.value)} />
      <RulesPicker label="Rules" nothing="Just dice" value={rules} onChange={setRules} />
      <Problems problems={answer.problems} />
      <p>Mean {answer.result}</p>
    </div>
  );
}
