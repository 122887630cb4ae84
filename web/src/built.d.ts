// What scripts/site.js fills in.
declare const PYODIDE_FOLDER: string;
declare const PYODIDE_INFO: import("pyodide").Lockfile["info"];
declare const LIBRARIES_ARCHIVE: string;
declare const ENGINE_ARCHIVE: string;
declare const WORKER_SCRIPT: string;
declare const BUNDLED_RULESETS: import("./store/library").Listed[];
declare const FIRST_ANSWER: { text: string; answer: import("./odds/remote").Answer };

declare module "*.css";
