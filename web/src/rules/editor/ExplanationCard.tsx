import type { EditorView } from "@codemirror/view";
import { Fragment } from "preact";
import type { Explanation, HoverOdds, Spot } from "./calls";
import { goToDefinition } from "./definition";
import { question } from "./session";

interface Props {
  found: Explanation;
  view: EditorView;
  spot: Spot;
  onAct: () => void;
}

const standing = ({ sort, inherited_from }: Explanation["content"]) =>
  [sort, inherited_from && `from ${inherited_from}`].filter(Boolean).join(", ");

const givenIn = ({ given }: HoverOdds) => (given.length ? ` with ${given.join(", ")}` : "");

function factsOf({ base, facts, source }: Explanation["content"]): [string, string][] {
  const all: [string, string | null][] = [["in the base", base], ...facts, ["source", source]];
  return all.filter((fact): fact is [string, string] => fact[1] !== null);
}

/** For a screen reader. */
export function inWords({ content }: Explanation): string {
  const { title, doc, odds } = content;
  const rows = odds?.rows.map(({ value, percent }) => `${value}: ${percent}`) ?? [];
  const chances = odds ? [`Odds of ${odds.of}${givenIn(odds)}`, odds.mean && `mean ${odds.mean}`, ...rows] : [];
  const facts = factsOf(content).map((fact) => fact.join(": "));
  return [title, standing(content), doc, ...chances, ...(odds?.notes ?? []), ...facts].filter(Boolean).join(". ");
}

function OddsBars({ odds }: { odds: HoverOdds }) {
  const likeliest = Math.max(...odds.rows.map(({ chance }) => chance));
  return (
    <table class="rules-bars">
      <caption>
        Odds of <code>{odds.of}</code>
        {givenIn(odds)}
        {odds.mean !== null && ` · mean ${odds.mean}`}
      </caption>
      <tbody>
        {odds.rows.map(({ value, percent, chance }) => (
          <tr key={value}>
            <th scope="row">{value}</th>
            <td>{percent}</td>
            <td>
              <div style={{ width: `${(100 * chance) / likeliest}%` }} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ExplanationCard({ found: { content, is_name }, view, spot, onAct }: Props) {
  const facts = factsOf(content);
  const actions: [string, () => void][] = [
    ["Definition", () => goToDefinition(view, spot)],
    ["Uses", () => (question.value = { about: "uses", spot })],
  ];
  if (!view.state.readOnly) actions.push(["Rename", () => (question.value = { about: "rename", spot })]);
  return (
    <>
      <p>
        <code class="rules-title">{content.title}</code> <span class="soft">{standing(content)}</span>
      </p>
      {content.doc && <p>{content.doc}</p>}
      {content.odds && <OddsBars odds={content.odds} />}
      {!!content.odds?.notes.length && <p class="soft">{content.odds.notes.join(" ")}</p>}
      {facts.length > 0 && (
        <dl>
          {facts.map(([label, text], index) => (
            <Fragment key={index}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      {is_name && (
        <div class="rules-tip-actions">
          {actions.map(([title, act]) => (
            <button
              key={title}
              type="button"
              class="quiet"
              onClick={() => {
                view.focus();
                act();
                onAct();
              }}
            >
              {title}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
