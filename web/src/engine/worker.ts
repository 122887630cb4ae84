/** Runs the Python package, and answers one request at a time. */

import type { Breakdown, Changes, Reply, Request } from "./messages";
import { StartFailure, startPython } from "./python";

type Answer = (request: Request, report: (data: string) => void) => [string, Changes, Changes];

// Importing makes no garbage, so it is quicker without the collector.
const GLUE = `
import gc, sys
gc.disable()
sys.path.insert(0, "/app")
from pyodide.ffi import to_js
from dicewright.browser.dispatch import start

responder = start("/app/compiled")
gc.freeze()
gc.enable()

def changes(pairs):
    return [(name, data.to_bytes() if hasattr(data, "to_bytes") else None) for name, data in pairs]

def answer(request, report):
    responder.receive(changes(request.files), changes(request.compiled))
    return to_js(tuple(responder.answer(request.name, request.arguments, report)))

answer
`;

const reply = (message: Reply) => postMessage(message);
const withNulls = (changes: Changes): Changes => changes.map(([name, data]) => [name, data ?? null]);

function breakdownOf(error: unknown): Breakdown {
  if (error instanceof StartFailure) return error.breakdown;
  if (/call stack|too much recursion/i.test(String(error))) return "stack";
  return /memory/i.test(String(error)) ? "memory" : "unknown";
}

const reportBreakdown = (error: unknown) =>
  reply({ type: "broken", breakdown: breakdownOf(error), details: String(error) });

new Intl.NumberFormat("en-US"); // the first in a process is slow, and the page's charts need one

try {
  const python = await startPython();
  const answer: Answer = python.runPython(GLUE);
  const heap = (python as unknown as { _module: { HEAPU32: Uint32Array } })._module;
  self.onmessage = ({ data: request }: MessageEvent<Request>) => {
    try {
      const [outcome, written, compiled] = answer(request, (data) => reply({ type: "report", data }));
      const bytes = heap.HEAPU32.byteLength;
      reply({ type: "answer", outcome, written: withNulls(written), compiled: withNulls(compiled), bytes });
    } catch (error) {
      reportBreakdown(error);
    }
  };
  reply({ type: "ready" });
} catch (error) {
  reportBreakdown(error);
}
