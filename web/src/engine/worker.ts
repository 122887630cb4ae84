/** Runs the Python package, and answers one request at a time. */

import { unzipSync } from "fflate";
import type { PyodideAPI } from "pyodide";
import type { Changes, Reply, Request } from "./messages";

type Answer = (request: Request, report: (data: string) => void) => [string, Changes, Changes];

const GLUE = `
import sys
sys.path.insert(0, "/app")
from pyodide.ffi import to_js
from dicewright.browser.dispatch import start

responder = start("/app/compiled")

def changes(pairs):
    return [(name, data.to_bytes() if hasattr(data, "to_bytes") else None) for name, data in pairs]

def answer(request, report):
    responder.receive(changes(request.files), changes(request.compiled))
    return to_js(tuple(responder.answer(request.name, request.arguments, report)))

answer
`;

const reply = (message: Reply) => postMessage(message);

async function fetchArchive(): Promise<Record<string, Uint8Array>> {
  const response = await fetch(new URL(ENGINE_ARCHIVE, import.meta.url));
  if (!response.ok) throw new Error(`${response.url} gave the status ${response.status}`);
  return unzipSync(new Uint8Array(await response.arrayBuffer()));
}

async function startPython(): Promise<PyodideAPI> {
  const indexURL = new URL(`${PYODIDE_FOLDER}/`, import.meta.url).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  return loadPyodide({ indexURL });
}

async function start(): Promise<Answer> {
  const [python, archive] = await Promise.all([startPython(), fetchArchive()]);
  for (const [path, data] of Object.entries(archive)) {
    python.FS.mkdirTree(`/app/${path.slice(0, path.lastIndexOf("/") + 1)}`);
    python.FS.writeFile(`/app/${path}`, data);
  }
  return python.runPython(GLUE);
}

const withNulls = (changes: Changes): Changes => changes.map(([name, data]) => [name, data ?? null]);

try {
  const answer = await start();
  self.onmessage = ({ data: request }: MessageEvent<Request>) => {
    try {
      const [outcome, written, compiled] = answer(request, (data) => reply({ type: "report", data }));
      reply({ type: "answer", outcome, written: withNulls(written), compiled: withNulls(compiled) });
    } catch (error) {
      reply({ type: "broken", reason: String(error) });
    }
  };
  reply({ type: "ready" });
} catch (error) {
  reply({ type: "broken", reason: String(error) });
}
