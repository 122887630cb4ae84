/**
 * Loads the chart library in short tasks. Code is slow the first time that it runs, and Python is starting on the same
 * cores, so all of it at once would hold up the typing.
 */

import { widthOf } from "./lettering";

const nextTask = () => new Promise((resume) => setTimeout(resume));

async function inTurn(steps: (() => unknown)[]): Promise<void> {
  for (const step of steps) {
    await nextTask();
    step();
  }
  await nextTask();
}

export async function loadPanels(): Promise<typeof import("./panels")> {
  await inTurn([() => new Intl.NumberFormat("en-US"), () => widthOf("0")]); // Plot makes a format as it is evaluated
  const panels = await import("./panels");
  await inTurn(panels.REHEARSALS);
  return panels;
}
