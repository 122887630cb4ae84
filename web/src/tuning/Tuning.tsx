import "./tuning.css";
import { Plus, Undo2 } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isBundled } from "../rules/names";
import { files } from "../store/files";
import { NewTableDialog } from "./dialogs";
import { Effects } from "./Effects";
import { GridCard } from "./GridCard";
import { headingMatches, isChanged, isRowChanged, labelOf, rowMatches, withPending } from "./grids";
import { Option } from "./Option";
import { MILLISECONDS_OF_CALM, type Session } from "./Session";
import { openSession } from "./sessions";
import type { Grid, Row } from "./types";

interface Props {
  /** A bundled name, or the path of a file. */
  rules: string;
  /** The text is not read again while nobody looks. */
  isShown: boolean;
}

const SECTIONS = ["ladders", "options", "tables", "random_tables"] as const;
const CHANGED = "\n"; // stands among the chapters, and is the title of none
const MOST_IN_A_SECTION = 100;
const MOST_OPEN = 3;

export function Tuning({ rules, isShown }: Props) {
  const session = openSession(rules);
  return <Panel key={session} session={session} isShown={isShown} />;
}

function useFreshGrids(session: Session, isShown: boolean): void {
  const [isCurrent, isIdle] = [session.isCurrent.value, !session.pending.value.length];
  useEffect(() => {
    if (isCurrent) session.mistakes.value = [];
    if (isCurrent || !isIdle || !isShown) return;
    const run = new AbortController();
    const timer = setTimeout(() => session.refresh(run.signal), session.read.peek() ? MILLISECONDS_OF_CALM : 0);
    return () => {
      clearTimeout(timer);
      run.abort();
    };
  }, [files.value, isCurrent, isIdle, isShown]);
}

function Panel({ session, isShown }: { session: Session; isShown: boolean }) {
  const [typed, setTyped] = useState("");
  const [chosen, setChapter] = useState("");
  const [isMaking, setMaking] = useState(false);
  useFreshGrids(session, isShown);
  const [shown, mistakes, wanted] = [session.read.value?.shown, session.mistakes.value, typed.trim().toLowerCase()];
  const chapters = [...new Set(shown?.grids.flatMap((grid) => grid.chapter ?? []))];
  const isOffered = chosen === CHANGED ? Boolean(shown?.base) : chapters.includes(chosen);
  const chapter = isOffered ? chosen : "";
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => void list.current?.scrollTo(0, 0), [wanted, chapter]);
  const found = (shown?.grids ?? [])
    .filter((grid) => (chapter === CHANGED ? isChanged(grid) : !chapter || grid.chapter === chapter))
    .filter((grid) => headingMatches(grid, wanted) || grid.rows.some((row) => rowMatches(row, wanted)))
    .map((grid) => withPending(grid, session.pending.value));

  function card(grid: Grid, place: number, all: Grid[]) {
    const isWhole = headingMatches(grid, wanted);
    const hidesSame = chapter === CHANGED && grid.section !== "ladders" && !grid.is_new;
    const isWanted = (row: Row) => (isWhole || rowMatches(row, wanted)) && (!hidesSame || isRowChanged(row));
    const isAskedFor = (wanted || chapter || found.length === all.length) && all.length <= MOST_OPEN;
    const startsOpen = Boolean(isAskedFor) || (grid.section === "ladders" && place === 0);
    return <GridCard key={grid.name} {...{ session, grid, isWanted, startsOpen }} />;
  }

  return (
    <div class="tuning">
      <div class="tuning-bar">
        <input
          type="search"
          aria-label="Find a ladder, table, row or option"
          placeholder="Find…"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <select aria-label="Show" value={chapter} onChange={(event) => setChapter(event.currentTarget.value)}>
          <option value="">Everything</option>
          {shown?.base && <option value={CHANGED}>What is changed</option>}
          {chapters.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
        <button
          type="button"
          class="icon"
          aria-label="Undo the last change in the grids"
          title="Undo"
          disabled={!session.canUndo.value}
          onClick={() => session.undo()}
        >
          <Undo2 />
        </button>
      </div>
      <div ref={list} class="tuning-list stack" tabIndex={mistakes.length ? 0 : undefined}>
        {mistakes.length > 0 && (
          <p class="tuning-note" role="status">
            <b>
              {mistakes[0].line
                ? `${mistakes[0].file?.split("/").at(-1)} has a mistake at line ${mistakes[0].line}`
                : "The rules cannot be read"}
              :
            </b>{" "}
            {mistakes[0].message}.{" "}
            {shown ? "These are the grids from before it. Mend it to change them." : "Mend it to see the grids."}
          </p>
        )}
        {!shown && !mistakes.length && <p class="soft">Reading the rules…</p>}
        {shown && !found.length && (
          <p class="soft">
            {shown.grids.length ? "Nothing here matches." : "These rules have no tables or options yet."}
          </p>
        )}
        {SECTIONS.map((section) => {
          const grids = found.filter((grid) => grid.section === section);
          const drawn = grids.slice(0, MOST_IN_A_SECTION);
          if (!grids.length) return null;
          return (
            <div key={section}>
              <h2>{labelOf(section)}</h2>
              {section === "options" ? (
                <fieldset class="card" disabled={mistakes.length > 0}>
                  {drawn.map((grid) => (
                    <Option key={grid.name} session={session} grid={grid} />
                  ))}
                </fieldset>
              ) : (
                <div class="card">{drawn.map(card)}</div>
              )}
              {grids.length > drawn.length && <p class="soft">Use Find for the other {grids.length - drawn.length}.</p>}
            </div>
          );
        })}
        {shown && (
          <div class="row">
            <button type="button" disabled={mistakes.length > 0} onClick={() => setMaking(true)}>
              <Plus />
              New table
            </button>
            {isBundled(session.rules) && <span class="soft">Your changes go into a house rule of your own.</span>}
          </div>
        )}
      </div>
      {shown && <Effects session={session} />}
      {isMaking && (
        <NewTableDialog
          session={session}
          onClose={() => setMaking(false)}
          onMade={(name) => {
            setChapter("");
            setTyped(name.replaceAll("-", " "));
          }}
        />
      )}
    </div>
  );
}
