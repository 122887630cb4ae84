import "./answer.css";
import { Dices, Download } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { problemsOf } from "../engine/failures";
import { quick } from "../engine/lanes";
import { download } from "../ui/download";
import { announce, notify } from "../ui/Notices";
import { sentence } from "../ui/Problems";
import { isEmpty, isStale, key, progress, type Shown, shown, start, status, stop } from "./answering";
import { focusOn } from "./CodeBox";
import { Chart } from "./chart/Chart";
import { asked, change } from "./inquiry";
import { Rolls, rollOnce } from "./Rolls";
import { type Answer, csv } from "./remote";
import { Segments } from "./Segments";
import { GREATEST_DEPTH, type Showing } from "./shape";
import { Tables } from "./Tables";
import { Troubles } from "./Troubles";

const BEFORE_ANNOUNCING = 1000;
/** Most answers come sooner, so typing does not flicker. */
const BEFORE_FADING = 120;
const SHALLOW = 2;
const RUNNING: [Showing["running"], string][] = [
  [null, "Equal to"],
  ["at least", "At least"],
  ["at most", "At most"],
];

async function save({ answer, inquiry, showing, lane, effort }: Shown, format: "png" | "svg" | "csv"): Promise<void> {
  const words = answer.chart.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const name = `${words.join("-").slice(0, 60)}.${format}`;
  try {
    if (format === "csv") download(name, await lane.call(csv, { inquiry, showing, effort }), "text/csv");
    else {
      const picture = await (await import("./chart/saving")).pictureFile(answer.chart, format);
      download(name, picture, picture.type);
    }
  } catch (error) {
    notify({
      key: "odds",
      tone: "warning",
      text: problemsOf(error)
        .map(({ message }) => sentence(message))
        .join(" "),
    });
  }
}

function Progress() {
  return <progress aria-label="Work done" value={progress.value ?? undefined} />;
}

/** Whatever keeps the answer from being the exact odds of what is typed. */
function Standing() {
  const phase = status.value.key === key.value ? status.value.phase : "asking";
  const hasEstimate = !isStale.value && shown.value?.answer.estimated;
  const isEarlier = isStale.value && shown.value !== null;
  const pressed = (act: () => void) => () => {
    act();
    focusOn("odds-answer");
  };
  const words = {
    asking: isStale.value && (quick.state.value === "starting" ? "Getting ready…" : "Working it out…"),
    solving: hasEstimate ? "An estimate, while the exact odds are worked out…" : "Working out the exact odds…",
    sampling: `Too large to work out exactly. Rolling it for ${hasEstimate ? "a closer" : "an"} estimate…`,
    stopped: hasEstimate ? "Stopped. This is an estimate." : "Stopped before there was an answer.",
    "too large": "This is an estimate: the question is too large to work out exactly.",
    failed: !isEarlier && "No answer to this yet.",
    done: isEmpty.value && "Type a question.",
  }[phase];
  const text = [isEarlier && (words ? "Earlier answer." : "This is the earlier answer."), words]
    .filter(Boolean)
    .join(" ");
  const isBusy = phase === "solving" || phase === "sampling";
  return (
    <div class="odds-standing" data-shown={Boolean(text)} data-phase={phase}>
      <p role={phase === "asking" || phase === "failed" ? undefined : "status"}>{text}</p>
      {isBusy && <Progress />}
      {isBusy && (
        <button type="button" onClick={pressed(stop)}>
          Stop
        </button>
      )}
      {phase === "stopped" && (
        <button type="button" onClick={pressed(start)}>
          Start again
        </button>
      )}
    </div>
  );
}

function RecordFields({ answer }: { answer: Answer }) {
  const { field } = asked.value;
  const chosen = field && answer.fields.includes(field) ? field : answer.field;
  return (
    <fieldset class="row" aria-label="Part of the result">
      {answer.fields.map((name) => (
        <button
          key={name}
          type="button"
          class="chip"
          aria-pressed={name === chosen}
          onClick={() => change({ field: name })}
        >
          {name.replaceAll("_", " ")}
        </button>
      ))}
    </fieldset>
  );
}

function Figures({ figures }: Pick<Answer, "figures">) {
  return (
    <dl class="odds-figures">
      {figures.map(({ label, text, margin }, place) => (
        <div key={place}>
          <dt>{label}</dt>
          <dd>
            {margin && "≈ "}
            {text} {margin && <span class="soft">{margin}</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function DepthOffers({ answer }: { answer: Answer }) {
  const { depth } = asked.value;
  const goesDeeper = answer.cut && depth !== null && depth < GREATEST_DEPTH;
  if (!goesDeeper && !(answer.explodes && depth === null)) return null;
  const choose = () => {
    change({ depth: SHALLOW });
    focusOn("odds-depth");
  };
  return (
    <div class="row">
      {goesDeeper && (
        <button type="button" class="chip" onClick={() => change({ depth: Math.min(GREATEST_DEPTH, 2 * depth || 1) })}>
          Go deeper
        </button>
      )}
      {depth === null && (
        <button type="button" class="chip" onClick={choose}>
          Limit explosions
        </button>
      )}
    </div>
  );
}

function Body({ current }: { current: Shown }) {
  const { answer } = current;
  const { running, fractions, every } = asked.value;
  const tables = useMemo(() => <Tables blocks={answer.tables} name="Chances" />, [answer]);
  return (
    <>
      {answer.fields.length > 0 && <RecordFields answer={answer} />}
      <div class="odds-views">
        {answer.figures.length > 0 && <Figures figures={answer.figures} />}
        {answer.ordered && <Segments value={running} choices={RUNNING} onChange={(running) => change({ running })} />}
      </div>
      <Chart picture={answer.chart} />
      {answer.notes.length > 0 && (
        <div class="odds-notes stack">
          <Tables blocks={answer.notes} name="Best play" />
          <DepthOffers answer={answer} />
        </div>
      )}
      <div class="odds-table-tools">
        {!answer.estimated && (
          <button type="button" class="chip" aria-pressed={fractions} onClick={() => change({ fractions: !fractions })}>
            Fractions
          </button>
        )}
        {(answer.folded || every) && (
          <button type="button" class="chip" aria-pressed={every} onClick={() => change({ every: !every })}>
            Show all
          </button>
        )}
        <fieldset class="row" aria-label="Save" disabled={isStale.value}>
          {(["png", "svg", "csv"] as const).map((format) => (
            <button
              key={format}
              type="button"
              class="quiet"
              aria-label={`Save the ${format === "csv" ? "table" : "chart"} as ${format.toUpperCase()}`}
              disabled={format !== "csv" && !answer.chart.panels.length}
              onClick={() => save(current, format)}
            >
              <Download />
              {format.toUpperCase()}
            </button>
          ))}
        </fieldset>
      </div>
      {tables}
    </>
  );
}

export function AnswerCard() {
  const current = shown.value;
  const figures = current?.answer.figures.map(({ label, text }) => `${label} ${text}.`) ?? [];
  const summary = isStale.value ? "" : [`${current?.answer.chart.title}.`, ...figures].join(" ");
  useEffect(() => {
    const waiting = setTimeout(() => summary && announce(summary), BEFORE_ANNOUNCING);
    return () => clearTimeout(waiting);
  }, [summary]);
  const [hasWaited, setHasWaited] = useState(false);
  useEffect(() => {
    if (!isStale.value) return setHasWaited(false);
    const waiting = setTimeout(setHasWaited, BEFORE_FADING, true);
    return () => clearTimeout(waiting);
  }, [isStale.value]);
  return (
    <section
      id="odds-answer"
      class="card stack odds-answer"
      aria-label="Answer"
      tabIndex={-1}
      data-stale={isStale.value}
      data-faded={isStale.value && hasWaited}
    >
      <Standing />
      <Troubles place={null} />
      {current && (
        <div class="odds-heading">
          <h2>{current.answer.chart.title}</h2>
          <button id="odds-roll" type="button" disabled={isEmpty.value} onClick={rollOnce}>
            <Dices />
            Roll
          </button>
        </div>
      )}
      <Rolls />
      {current && <Body current={current} />}
    </section>
  );
}
