/** Downloads and starts Python with the package in it, inside a worker. It all comes at once, and a failure is named. */

import { unzipSync } from "fflate";
import type { PyodideAPI } from "pyodide";
import type { Breakdown } from "./messages";

export class StartFailure extends Error {
  constructor(
    readonly breakdown: Breakdown,
    cause: unknown,
  ) {
    super(String(cause));
  }
}

const address = (name: string) => new URL(name, import.meta.url).href;
const plainFetch = fetch.bind(self);

/** Some hosts answer for a missing file with their front page, and some do not know WebAssembly's type. */
async function download(url: RequestInfo | URL): Promise<Response> {
  const response = await plainFetch(url);
  const type = response.headers.get("Content-Type");
  if (!response.ok || type?.startsWith("text/html")) throw new Error(`${url} gave ${response.status}, as ${type}`);
  const wanted = String(url).endsWith(".wasm") ? "application/wasm" : type;
  return wanted && wanted !== type ? new Response(response.body, { headers: { "Content-Type": wanted } }) : response;
}

async function downloadEngine(): Promise<Record<string, Uint8Array>> {
  const { body } = await download(address(ENGINE_ARCHIVE));
  const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return unzipSync(new Uint8Array(await unpacked.arrayBuffer()));
}

/** Pyodide only logs a failure to fetch or compile, and then waits for ever. So this stands between, and rejects. */
function watchPyodide(): Promise<never> {
  return new Promise((_, reject) => {
    const fail = (breakdown: Breakdown, error: unknown) => {
      reject(new StartFailure(breakdown, error));
      return new Promise<never>(() => {});
    };
    const instantiate = WebAssembly.instantiateStreaming;
    self.fetch = (url) => download(url).catch((error) => fail("download", error));
    WebAssembly.instantiateStreaming = (source, imports) =>
      instantiate(source, imports).catch((error) =>
        fail(error instanceof TypeError ? "download" : error instanceof RangeError ? "memory" : "browser", error),
      );
  });
}

function downloaded<Result>(coming: Promise<Result>): Promise<Result> {
  return coming.catch((error) => {
    throw new StartFailure(error instanceof SyntaxError ? "browser" : "download", error);
  });
}

async function startPyodide(): Promise<PyodideAPI> {
  const indexURL = address(`${PYODIDE_FOLDER}/`);
  const runtime = downloaded(import(`${indexURL}pyodide.asm.js`));
  const loading = downloaded(import(`${indexURL}pyodide.js`)).then(({ loadPyodide }: typeof import("pyodide")) =>
    loadPyodide({
      indexURL,
      stdLibURL: address(LIBRARIES_ARCHIVE),
      lockFileContents: { info: PYODIDE_INFO, packages: {} },
      packageBaseUrl: indexURL,
      createPyodideModule: async (settings) => (await runtime).default(settings),
    }),
  );
  return (await Promise.all([loading, runtime]))[0];
}

export async function startPython(): Promise<PyodideAPI> {
  if (!self.WebAssembly?.instantiateStreaming || !self.DecompressionStream) {
    throw new StartFailure("browser", "WebAssembly or DecompressionStream is missing");
  }
  const [python, engine] = await Promise.race([
    watchPyodide(),
    Promise.all([startPyodide(), downloaded(downloadEngine())]),
  ]);
  const paths = Object.keys(engine).map((path) => `/app/${path}`);
  for (const folder of new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/"))))) python.FS.mkdirTree(folder);
  for (const [path, data] of Object.entries(engine)) python.FS.writeFile(`/app/${path}`, data);
  return python;
}
