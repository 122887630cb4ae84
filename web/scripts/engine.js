// Packs the site's Python into staged/engine.zip.

import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { zipSync } from "fflate";
import { loadPyodide } from "pyodide";

const web = fileURLToPath(new URL("..", import.meta.url));
const app = join(web, "staged", "app");

mkdirSync(app, { recursive: true });
const python = await loadPyodide();
python.mountNodeFS("/project", join(web, ".."));
python.mountNodeFS("/app", app);
try {
  python.runPython(readFileSync(join(web, "scripts", "stage.py"), "utf8"));
} catch (error) {
  console.error(String(error)); // Node would print Pyodide's whole source line with it
  process.exit(1);
}

const paths = readdirSync(app, { recursive: true, encoding: "utf8" }).sort();
const files = paths
  .filter((path) => statSync(join(app, path)).isFile())
  .map((path) => [path.replaceAll(sep, "/"), readFileSync(join(app, path))]);
writeFileSync(join(web, "staged", "engine.zip"), zipSync(Object.fromEntries(files), { mtime: "2000-01-01" }));
