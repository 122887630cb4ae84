import type { TextTable } from "./remote";

const LONGEST_UNBROKEN = 28;
const MOST_UNROLLED = 45;

function Table({ table: { header, rows, title, heads, bars, notes }, name }: { table: TextTable; name: string }) {
  const isProse = header.map((_, column) =>
    rows.some((row) => row[column].length > LONGEST_UNBROKEN || (/^\p{L}/u.test(row[column]) && column >= heads)),
  );
  const classOf = (column: number) => (isProse[column] ? "odds-prose" : undefined);
  return (
    <div class="odds-table">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be within a keyboard's reach */}
      <div class="odds-scroll" data-long={rows.length > MOST_UNROLLED} tabIndex={0}>
        <table aria-label={title ? undefined : name}>
          {title && <caption>{title}</caption>}
          <thead>
            <tr>
              {header.map((text, column) => (
                <th key={column} scope="col" class={column < heads ? "odds-head" : classOf(column)}>
                  {text || <span class="unseen">{column < heads ? "name" : "result"}</span>}
                </th>
              ))}
              {bars.length > 0 && <td class="odds-share" />}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, place) => (
              <tr key={place}>
                {row.map((text, column) =>
                  column < heads && text ? (
                    <th key={column} scope="row" class={classOf(column)}>
                      {text}
                    </th>
                  ) : (
                    <td key={column} class={classOf(column)}>
                      {text}
                    </td>
                  ),
                )}
                {bars.length > 0 && (
                  <td class="odds-share">
                    <span style={{ width: `${100 * bars[place]}%` }} />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {notes.map((note) => (
        <p key={note} class="soft">
          {note}
        </p>
      ))}
    </div>
  );
}

/** Tables and sentences, as the command prints them. `name` is for a table that has no title. */
export function Tables({ blocks, name }: { blocks: (TextTable | string)[]; name: string }) {
  return (
    <>
      {blocks.map((block, place) =>
        typeof block === "string" ? <p key={place}>{block}</p> : <Table key={place} table={block} name={name} />,
      )}
    </>
  );
}
