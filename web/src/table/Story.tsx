import "./story.css";
import { RotateCw } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Problems } from "../ui/Problems";
import type { StoryLine, ToldPlay } from "./calls";
import { once } from "./gestures";
import { SHARED } from "./Party";
import type { Sitting } from "./sitting";

const SHORT_VALUE = 24; // characters

/** The plays in order, with the latest at the foot and in view. */
export function Story({ sitting }: { sitting: Sitting }) {
  const box = useRef<HTMLElement>(null);
  const [view, aside, page] = [sitting.view.value, sitting.aside.value, sitting.page.value];
  const latest = view?.plays.at(-1);
  const toFoot = () => box.current?.scrollTo(0, box.current.scrollHeight);
  useLayoutEffect(toFoot, [latest?.number, aside]);
  useEffect(() => {
    const observer = new ResizeObserver(toFoot);
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={box} class="table-story" aria-label="Story" tabIndex={0}>
      {view && !latest && !aside && !view.problems.length && (
        <p class="table-hint soft">Tap a name to act, or its pencil for the sheet. What happens is told here.</p>
      )}
      {view?.has_earlier && (
        <button type="button" class="quiet" onClick={() => sitting.page.value++}>
          Earlier plays
        </button>
      )}
      {view?.plays.map((told) => (
        <Told key={told.number} told={told}>
          {told.lines.some(({ kind }) => kind !== "note") && !told.is_cut && (
            <button
              type="button"
              class="quiet"
              aria-label={`Again: ${told.expression}`}
              onClick={once(() => sitting.playLine(told.expression))}
            >
              <RotateCw />
              Again
            </button>
          )}
        </Told>
      ))}
      {page > 0 && (
        <button type="button" class="quiet" onClick={() => sitting.page.value--}>
          Later plays
        </button>
      )}
      {aside?.told && <Told told={aside.told} lead={aside.lead} isAside />}
      {aside?.problems && (aside.lead || aside.problems.length > 0) && (
        <div class="table-play">
          {aside.lead && <p>{aside.lead}</p>}
          <Problems problems={aside.problems} />
        </div>
      )}
    </section>
  );
}

interface ToldProps {
  told: ToldPlay;
  lead?: string;
  isAside?: boolean;
  children?: ComponentChildren;
}

function Told({ told, lead, isAside, children }: ToldProps) {
  return (
    <article class={isAside ? "table-play aside" : "table-play"}>
      <div class="table-play-head soft">
        <span>
          {lead ? <b>{lead} </b> : told.number !== null && `${told.number}. `}
          <code>{told.expression}</code>
        </span>
        {children}
      </div>
      <Lines lines={told.lines} />
      {told.sheets.map(({ sheet, changes }) => (
        <p key={sheet} class="table-change">
          <b>{sheet === "game" ? SHARED : sheet}</b> {changes.join(" · ").replaceAll(" → ", "\u00a0→\u00a0")}
        </p>
      ))}
      {told.value !== null && told.value !== told.lines.at(-1)?.outcome && (
        <p class={told.value.length <= SHORT_VALUE ? "table-value" : undefined}>{told.value}</p>
      )}
    </article>
  );
}

export function Lines({ lines }: { lines: StoryLine[] }) {
  return (
    <>
      {lines.map((line, index) =>
        line.dice.length ? (
          <p key={index} class="table-roll">
            <span class="table-roller">
              {line.caption} <span class="soft">{line.term}</span>
            </span>{" "}
            <span class="table-dice">
              {line.dice.map(({ face, is_kept }, at) => (
                <Die key={at} face={face} term={line.term} isDropped={!is_kept} />
              ))}{" "}
              {(line.dice.length > 1 || line.outcome !== line.dice[0]?.face) && <b>{line.outcome}</b>}
            </span>
          </p>
        ) : (
          <p key={index} class={line.kind === "say" ? "table-said" : "soft"}>
            {line.text}
          </p>
        ),
      )}
    </>
  );
}

const FUDGE_SIGNS = new Map(Object.entries({ "+1": "+", "-1": "−", "-": "−" }));

export function Die({ face, term, isDropped }: { face: string; term: string; isDropped?: boolean }) {
  return (
    <span class={isDropped ? "table-die dropped" : "table-die"}>
      {(/^\d*dF/.test(term) && FUDGE_SIGNS.get(face)) || face}
      <span class="unseen">{isDropped ? " dropped, " : ", "}</span>
    </span>
  );
}
