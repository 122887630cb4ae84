// Adds the manifest and the service worker to a site that is otherwise whole.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { sep } from "node:path";
import { build } from "esbuild";

/** @param {string | Buffer} content */
const digest = (content) => createHash("sha256").update(content).digest("hex");

/**
 * @param {string} site
 * @param {string} pageScript
 */
export async function addOffline(site, pageScript) {
  for (const name of ["manifest.json", "icon.png"]) cpSync(`src/offline/${name}`, `${site}/${name}`);
  const paths = readdirSync(site, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(`${site}/${path}`).isFile())
    .map((path) => path.replaceAll(sep, "/"))
    .sort();
  const digests = Object.fromEntries(paths.map((path) => [path, digest(readFileSync(`${site}/${path}`))]));
  const version = digest(JSON.stringify(digests)).slice(0, 16);
  writeFileSync(`${site}/index.html`, readFileSync(`${site}/index.html`, "utf8").replace("VERSION", version));
  delete digests["index.html"];
  const constants = { VERSION: version, DIGESTS: digests, PAGE_SCRIPT: pageScript };
  await build({
    absWorkingDir: process.cwd(),
    entryPoints: ["src/offline/service-worker.ts"],
    outdir: site,
    bundle: true,
    minify: true,
    target: "es2022",
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
  });
}
