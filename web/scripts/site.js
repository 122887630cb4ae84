// Builds dist/ from src/ and staged/. Every file under assets/ has its content's hash or version in its name.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { version } from "pyodide";
import { notices } from "./notices.js";
import { addOffline } from "./offline.js";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const SITE = "staged/site"; // it becomes dist/ once it is whole
rmSync(SITE, { recursive: true, force: true });
mkdirSync(`${SITE}/assets`, { recursive: true });

// Many hosts do not know that `.mjs` is JavaScript.
const pyodide = `pyodide-${version}`;
for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]) {
  cpSync(`node_modules/pyodide/${name}`, `${SITE}/assets/${pyodide}/${name.replace(".mjs", ".js")}`);
}

/**
 * Copies a staged file, and gives its name among the assets.
 * @param {string} name
 */
function asset(name) {
  const content = readFileSync(`staged/${name}`);
  const hashed = name.replace(".", `-${createHash("sha256").update(content).digest("hex").slice(0, 10)}.`);
  writeFileSync(`${SITE}/assets/${hashed}`, content);
  return hashed;
}

/**
 * Bundles one entry point, and gives the names of its script, its style sheet and its sources.
 * @param {string} entry
 * @param {Record<string, unknown>} constants
 */
async function bundle(entry, constants) {
  const { metafile } = await build({
    absWorkingDir: process.cwd(),
    entryPoints: [entry],
    outdir: `${SITE}/assets`,
    entryNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
    metafile: true,
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
  });
  const outputs = Object.entries(metafile.outputs);
  const [[script, { cssBundle }]] = outputs.filter(([, each]) => each.entryPoint === entry);
  const sources = outputs.flatMap(([, each]) => Object.keys(each.inputs));
  return { script: basename(script), style: basename(cssBundle ?? ""), sources };
}

const worker = await bundle("src/engine/worker.ts", {
  PYODIDE_FOLDER: pyodide,
  PYODIDE_INFO: JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json", "utf8")).info,
  LIBRARIES_ARCHIVE: asset("libraries.zip"),
  ENGINE_ARCHIVE: asset("engine.bin"),
});
const page = await bundle("src/main.tsx", {
  WORKER_SCRIPT: worker.script,
  BUNDLED_RULESETS: JSON.parse(readFileSync("staged/bundled.json", "utf8")),
  FIRST_ANSWER: JSON.parse(readFileSync("staged/first-answer.json", "utf8")).result,
});

cpSync("src/icon.svg", `${SITE}/icon.svg`);
writeFileSync(`${SITE}/third-party-notices.txt`, notices([...worker.sources, ...page.sources]));
// The book is shown in a frame, which is bound by the page's policy as well as its own.
const bookHashes = ["book.js", "panels.js"]
  .map((name) => readFileSync(`../interpreter/dicewright/views/book/${name}`, "utf8").replaceAll("\r\n", "\n"))
  .map((script) => `'sha256-${createHash("sha256").update(script).digest("base64")}'`);
const html = readFileSync("src/index.html", "utf8").replace("BOOK_HASHES", bookHashes.join(" "));
writeFileSync(`${SITE}/index.html`, html.replace("SCRIPT", page.script).replace("STYLE", page.style));
await addOffline(SITE, page.script);

rmSync("dist", { recursive: true, force: true });
renameSync(SITE, "dist");
