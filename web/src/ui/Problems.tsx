import "./problems.css";
import type { Fix, Problem } from "../engine/messages";

interface Props {
  problems: Problem[];
  /** With it, each fix is a button. */
  onFix?: (fix: Fix) => void;
}

const MOST_SHOWN = 5;
const MARGIN = 40;

/** It gets no capital if it starts with code, such as `check(2)`, `who.damage` or `d6`. */
export const sentence = (message: string) =>
  message.replace(/^\p{Ll}(?=[\p{Ll}’'-]*[ ,])/u, (first) => first.toUpperCase()).replace(/(?<![.!?])$/, ".");

function Excerpt({ problem: { source_line, column, length } }: { problem: Problem }) {
  if (!source_line || !column) return null;
  const characters = [...source_line];
  const [start, end] = [column - 1, column - 1 + length];
  return (
    <code>
      {start > MARGIN && "…"}
      {characters
        .slice(Math.max(0, start - MARGIN), start)
        .join("")
        .trimStart()}
      <mark>{characters.slice(start, Math.min(end, start + 4 * MARGIN)).join("") || " "}</mark>
      {characters.slice(end, end + MARGIN).join("")}
      {characters.length > end + MARGIN && "…"}
    </code>
  );
}

export function Problems({ problems, onFix }: Props) {
  if (!problems.length) return null;
  return (
    <ul class="problems">
      {problems.slice(0, MOST_SHOWN).map((problem, index) => (
        <li key={index} class={problem.severity}>
          <p>
            <b>{sentence(problem.message)}</b> {problem.hint}
          </p>
          {problem.file && (
            <span class="soft">
              {problem.file.split("/").at(-1)}
              {problem.line && `, line ${problem.line}`}
            </span>
          )}
          <Excerpt problem={problem} />
          {onFix && problem.fixes.length > 0 && (
            <div class="row">
              {problem.fixes.map((fix) => (
                <button key={fix.title} type="button" onClick={() => onFix(fix)}>
                  {fix.title}
                </button>
              ))}
            </div>
          )}
        </li>
      ))}
      {problems.length > MOST_SHOWN && <li>And {problems.length - MOST_SHOWN} more.</li>}
    </ul>
  );
}
