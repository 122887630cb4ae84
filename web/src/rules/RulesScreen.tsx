import "./rules.css";
import { signal } from "@preact/signals";
import { Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import { problem, Refusal } from "../engine/failures";
import { useCall } from "../engine/useCall";
import { openRules, screen } from "../shell/navigation";
import { library } from "../store/library";
import { BookButton } from "../tuning/BookButton";
import { Tuning } from "../tuning/Tuning";
import { Problems } from "../ui/Problems";
import { FileChoice } from "./FileChoice";
import { NewDialog } from "./NewDialog";
import { FIRST_GAME, isYaml } from "./names";
import { shownRules } from "./shown";

type Pane = "grids" | "text";

const PANES: [Pane, string][] = [
  ["grids", "Grids"],
  ["text", "Text"],
];

const wideQuery = matchMedia("(width >= 60rem)");
const isWide = signal(wideQuery.matches);
wideQuery.onchange = () => (isWide.value = wideQuery.matches);

const loadEditor = () =>
  import("./editor/Editor").catch(() => {
    throw new Refusal([problem("engine", "the editor could not be fetched", "Check your connection, and reload.")]);
  });

export function RulesScreen() {
  const file = shownRules.value;
  const isGame = library.value.some(({ name, role }) => name === file && role === "game");
  const hasGrids = isYaml(file) && !isGame;
  const [chosenPane, setPane] = useState<Pane>("grids");
  const [isStarting, setStarting] = useState(false);
  const pane = hasGrids ? chosenPane : "text";
  const showsText = isWide.value || pane === "text";
  const showsGrids = isWide.value || pane === "grids";
  const isInView = screen.value === "rules";
  const { result: loaded, problems } = useCall(loadEditor, []);
  return (
    <div class={hasGrids && isWide.value ? "filling rules both" : "filling rules"}>
      <div class="rules-bar row">
        <FileChoice file={file} />
        <button type="button" onClick={() => setStarting(true)}>
          <Plus />
          New
        </button>
        {hasGrids && !isWide.value && (
          <div class="rules-switch">
            {PANES.map(([each, title]) => (
              <button key={each} type="button" aria-pressed={pane === each} onClick={() => setPane(each)}>
                {title}
              </button>
            ))}
          </div>
        )}
        {hasGrids && <BookButton rules={file} />}
      </div>
      {hasGrids && (
        <div class="rules-grids" hidden={!showsGrids}>
          <Tuning rules={file} isShown={showsGrids && isInView} />
        </div>
      )}
      <div class="rules-text" hidden={!showsText}>
        {loaded ? (
          <loaded.Editor file={file} isShown={showsText && isInView} onStartHouseRule={() => setStarting(true)} />
        ) : (
          <div class="rules-waiting">
            <Problems problems={problems} />
          </div>
        )}
      </div>
      {isStarting && (
        <NewDialog
          base={hasGrids ? file : FIRST_GAME}
          onClose={() => setStarting(false)}
          onStarted={(path, isHouseRule) => {
            openRules.value = path;
            if (!isHouseRule) setPane("text");
          }}
        />
      )}
    </div>
  );
}
