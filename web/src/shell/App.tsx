import "./shell.css";
import { BookOpen, ChartColumn, Dices } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { FilesButton } from "../files/FilesButton";
import { OddsScreen } from "../odds/OddsScreen";
import { RulesScreen } from "../rules/RulesScreen";
import { ShareButton } from "../share/ShareButton";
import { TableScreen } from "../table/TableScreen";
import { forgetAnnouncement, Notices } from "../ui/Notices";
import { AboutButton } from "./AboutButton";
import { screen } from "./navigation";
import { ThemeButton } from "./ThemeButton";

const SCREENS = [
  { name: "odds", title: "Odds", Icon: ChartColumn, Screen: OddsScreen },
  { name: "rules", title: "Rules", Icon: BookOpen, Screen: RulesScreen },
  { name: "table", title: "Table", Icon: Dices, Screen: TableScreen },
] as const;

/** A screen is made at its first visit, and then kept, so that nothing half done is lost by looking at another. */
export function App() {
  const [visited] = useState(() => new Set<string>());
  visited.add(screen.value);
  useEffect(() => {
    document.title = `${SCREENS.find(({ name }) => name === screen.value)?.title} · Dicewright`;
  }, [screen.value]);
  return (
    <>
      <header class="masthead">
        <h1>
          <img src="icon.svg" alt="" width="26" height="26" />
          Dicewright
        </h1>
        <nav aria-label="Screens">
          {SCREENS.map(({ name, title, Icon }) => (
            <button
              key={name}
              type="button"
              aria-current={screen.value === name ? "page" : undefined}
              onClick={() => {
                screen.value = name;
                forgetAnnouncement();
              }}
            >
              <Icon />
              {title}
            </button>
          ))}
        </nav>
        <div class="row">
          <FilesButton />
          <ShareButton />
          <ThemeButton />
          <AboutButton />
        </div>
      </header>
      <main>
        <Notices />
        {SCREENS.filter(({ name }) => visited.has(name)).map(({ name, title, Screen }) => (
          <section key={name} class="screen" aria-label={title} hidden={screen.value !== name}>
            <Screen />
          </section>
        ))}
      </main>
    </>
  );
}
