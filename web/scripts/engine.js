// Runs stage.py, to make staged/libraries.zip (with the argument `libraries`) or else staged/engine.bin.

import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { loadPyodide } from "pyodide";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const APP = "staged/app";

/**
 * @param {string} step A function of stage.py.
 * @param {{stdLibURL?: string}} settings
 */
async function stage(step, settings) {
  mkdirSync(APP, { recursive: true });
  try {
    const python = await loadPyodide({ ...settings, env: { PYTHONNODEBUGRANGES: "1" } }); // lines, but no columns
    python.mountNodeFS("/project", resolve(".."));
    python.mountNodeFS("/app", resolve(APP));
    python.runPython("import gc; gc.disable()");
    python.runPython(`${readFileSync("scripts/stage.py", "utf8")}\n${step}()`);
  } catch (error) {
    console.error(String(error)); // Node would print Pyodide's whole source line with it
    process.exit(1);
  }
}

/** A gzipped zip, whose files are compressed as one. It is not named `.gz`, which some hosts would unpack. */
function packedApp() {
  const paths = readdirSync(APP, { recursive: true, encoding: "utf8" }).sort();
  const files = paths
    .filter((path) => statSync(resolve(APP, path)).isFile())
    .map((path) => [path.replaceAll(sep, "/"), readFileSync(resolve(APP, path))]);
  return gzipSync(zipSync(Object.fromEntries(files), { level: 0, mtime: "2000-01-02" }));
}

if (process.argv[2] === "libraries") {
  await stage("stage_libraries", {});
  renameSync("staged/libraries.zip.draft", "staged/libraries.zip");
} else {
  await stage("stage_engine", { stdLibURL: resolve("staged/libraries.zip") });
  writeFileSync("staged/engine.bin.draft", packedApp());
  renameSync("staged/engine.bin.draft", "staged/engine.bin");
}
