import "./dialogs.css";
import "./table.css";
import { useEffect, useRef } from "preact/hooks";
import { openGame } from "../shell/navigation";
import { files } from "../store/files";
import { GameList, NewGame } from "./Games";
import { GameTable } from "./GameTable";

export function TableScreen() {
  const path = openGame.value;
  const previous = useRef(path);
  useEffect(() => {
    const isFocusLost = path !== previous.current && document.activeElement === document.body;
    previous.current = path;
    if (isFocusLost) document.querySelector<HTMLElement>(".table-bar button")?.focus();
  }, [path]);
  if (path && files.value.has(path)) return <GameTable key={path} path={path} />;
  return (
    <div class="table-welcome stack">
      <h2>Run a game</h2>
      <p>
        The table keeps the sheets, rolls the dice or takes your own, and remembers the story. Any play can be undone.
      </p>
      <GameList />
      <NewGame />
    </div>
  );
}
