import { deepEqual, equal, ok } from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { candidates, type Machine } from "../src/locate";
import { isSurelyOurs } from "../src/recognise";

const linux: Machine = {
  windows: false,
  home: "/home/ana",
  env: { PATH: "/usr/bin::.:bin" },
  trustedFolders: ["/game"],
};
const windows: Machine = {
  windows: true,
  home: "C:\\Users\\Ana",
  env: { PATH: '"C:\\My Python\\Scripts";.', UV_TOOL_BIN_DIR: "D:\\uv" },
  trustedFolders: ["D:\\game"],
};

test("the folder's .venv comes first, then the PATH, then pipx and uv", () => {
  deepEqual(candidates("", linux), [
    "/game/.venv/bin/dicewright",
    "/usr/bin/dicewright",
    "/home/ana/.local/bin/dicewright",
  ]);
  deepEqual(candidates("", windows), [
    "D:\\game\\.venv\\Scripts\\dicewright.exe",
    "C:\\My Python\\Scripts\\dicewright.exe",
    "D:\\uv\\dicewright.exe",
    "C:\\Users\\Ana\\.local\\bin\\dicewright.exe",
  ]);
});

test("nothing is taken from a folder that is not trusted", () => {
  const wary = { ...linux, trustedFolders: [] };
  deepEqual(candidates("", wary), ["/usr/bin/dicewright", "/home/ana/.local/bin/dicewright"]);
  deepEqual(candidates("tools/dicewright", wary), []);
});

test("a setting is the only choice", () => {
  deepEqual(candidates("/opt/dw", linux), ["/opt/dw"]);
  deepEqual(candidates(" ~/dw/dicewright ", linux), ["/home/ana/dw/dicewright"]);
  deepEqual(candidates("tools/dicewright", linux), ["/game/tools/dicewright"]);
  deepEqual(candidates("dw", linux), ["/usr/bin/dw"]);
  deepEqual(candidates('"E:\\my games\\dicewright.exe"', windows), ["E:\\my games\\dicewright.exe"]);
  deepEqual(candidates("E:\\v1.0\\dicewright", windows), ["E:\\v1.0\\dicewright.exe"]);
});

test("every bundled ruleset and example is ours, with either line ending", () => {
  const files = ["../../rulesets", "../../examples"].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`),
  );
  const texts = files.filter((file) => file.endsWith(".yaml")).map((file) => readFileSync(file, "utf8"));
  ok(texts.length > 20);
  for (const text of texts.flatMap((text) => [text, text.replaceAll("\n", "\r\n")])) {
    ok(isSurelyOurs(text), text);
  }
});

test("other programs' files draw no message", () => {
  for (const text of ["format: html\nname: report\n", "extends: default\nrules: {}\n", "format: 1.2\ntables: []\n"]) {
    equal(isSurelyOurs(text), false, text);
  }
});
