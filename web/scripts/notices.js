// The licences of other people's work that the site carries.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { version } from "pyodide";

const LIBRARIES = "staged/libraries";
const OPENING = `This site carries the work of others, under the licences below. They do not apply to Dicewright itself.`;

// Its npm package has no licence files.
const PYODIDE = `Copyright the Pyodide contributors, and Mozilla. It is used unchanged, under the Mozilla Public License 2.0:
https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/${version}

It contains Python, copyright (c) 2001 Python Software Foundation; All Rights Reserved. The standard library is here
compiled, without its documentation and without some modules. Python's licence, and those of the libraries that are
built into it, are at https://docs.python.org/3/license.html

It was compiled with Emscripten, and contains parts of that and of musl, under the MIT licence:
https://github.com/emscripten-core/emscripten/blob/main/LICENSE`;

/**
 * @param {string} folder
 * @param {boolean} recursive
 */
function licenceIn(folder, recursive) {
  const paths = readdirSync(folder, { recursive, encoding: "utf8" })
    .filter((path) => /(^|[\\/])(licen[cs]e|copying|notice)[^\\/]*$/i.test(path))
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile());
  if (!paths.length) throw new Error(`${folder} has no licence file, so the site cannot carry it`);
  return paths
    .sort()
    .map((path) => readFileSync(path, "utf8").trim())
    .join("\n\n");
}

/** @param {string[]} sources The files that were bundled. */
export function notices(sources) {
  const packages = new Set(sources.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const scripts = [...packages].sort().map((folder) => {
    const about = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return [`${about.name} ${about.version}`, licenceIn(folder, false)];
  });
  const libraries = readdirSync(LIBRARIES)
    .filter((name) => name.endsWith(".dist-info"))
    .map((name) => [name.replace(".dist-info", "").replace("-", " "), licenceIn(join(LIBRARIES, name), true)]);
  const all = [[`Pyodide ${version}`, PYODIDE], ...libraries.sort(), ...scripts];
  return `${[OPENING, ...all.map(([title, text]) => `${title}\n${"=".repeat(title.length)}\n\n${text}`)].join("\n\n\n")}\n`;
}
