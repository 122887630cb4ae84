import "./rules.css";
import { useState } from "preact/hooks";
import { openRules } from "../shell/navigation";
import { BookButton } from "../tuning/BookButton";
import { Tuning } from "../tuning/Tuning";
import { RulesPicker } from "../ui/RulesPicker";

const PANES = [
  ["grids", "Grids"],
  ["text", "Text"],
] as const;

export function RulesScreen() {
  const name = openRules.value ?? BUNDLED_RULESETS[0].name;
  const [pane, setPane] = useState<"grids" | "text">("grids");
  return (
    <div class="rules" data-pane={pane}>
      <div class="rules-bar row">
        <RulesPicker label="Open rules" value={name} onChange={(chosen) => (openRules.value = chosen)} />
        <BookButton rules={name} />
        <div class="rules-switch row">
          {PANES.map(([each, title]) => (
            <button key={each} type="button" aria-pressed={pane === each} onClick={() => setPane(each)}>
              {title}
            </button>
          ))}
        </div>
      </div>
      <div class="rules-grids">
        <Tuning rules={name} onWritten={(path) => (openRules.value = path)} />
      </div>
      <div class="rules-text card" />
    </div>
  );
}
