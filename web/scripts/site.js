// Builds dist/ from src/ and staged/. Every file under assets/ has its content's hash or version in its name.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { version } from "pyodide";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/assets", { recursive: true });

const pyodide = `pyodide-${version}`;
for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]) {
  cpSync(`node_modules/pyodide/${name}`, `dist/assets/${pyodide}/${name}`);
}

const packed = readFileSync("staged/engine.zip");
const engine = `engine-${createHash("sha256").update(packed).digest("hex").slice(0, 10)}.zip`;
writeFileSync(`dist/assets/${engine}`, packed);

/**
 * Bundles one entry point, and gives the names of its script and style sheet.
 * @param {string} entry
 * @param {Record<string, unknown>} constants
 */
async function bundle(entry, constants) {
  const { metafile } = await build({
    absWorkingDir: process.cwd(),
    entryPoints: [entry],
    outdir: "dist/assets",
    entryNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
    metafile: true,
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
  });
  const [[script, { cssBundle }]] = Object.entries(metafile.outputs).filter(([, each]) => each.entryPoint === entry);
  return { script: basename(script), style: basename(cssBundle ?? "") };
}

const worker = await bundle("src/engine/worker.ts", { PYODIDE_FOLDER: pyodide, ENGINE_ARCHIVE: engine });
const page = await bundle("src/main.tsx", {
  WORKER_SCRIPT: worker.script,
  BUNDLED_RULESETS: JSON.parse(readFileSync("staged/bundled.json", "utf8")),
});

cpSync("src/icon.svg", "dist/icon.svg");
const html = readFileSync("src/index.html", "utf8");
writeFileSync("dist/index.html", html.replace("SCRIPT", page.script).replace("STYLE", page.style));
