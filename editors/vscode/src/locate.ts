// Where the `dicewright` program is. This knows nothing of VS Code, and so is tested for any system on any other.

import { posix, win32 } from "node:path";

export interface Machine {
  windows: boolean;
  home: string;
  env: Record<string, string | undefined>;
  /** The open folders whose programs may be run. */
  trustedFolders: string[];
}

/** The paths to try, best first. A setting leaves no other choice, so that a mistake in it is not hidden. */
export function candidates(setting: string, machine: Machine): string[] {
  const { windows, home, env, trustedFolders } = machine;
  const path = windows ? win32 : posix;
  const unquoted = (text: string) => text.trim().replace(/^"(.*)"$/, "$1"); // as from Windows's "Copy as path"
  const searchPath = (env.PATH ?? "").split(path.delimiter).map(unquoted);
  // A relative entry would stand for the open folder, trusted or not.
  const inEach = (folders: string[], name: string) =>
    folders.filter((folder) => path.isAbsolute(folder)).map((folder) => path.join(folder, name));
  const program = (name: string) => (windows && !/\.\w+$/.test(name) ? `${name}.exe` : name);

  const chosen = unquoted(setting).replace(/^~(?=[\\/])/, () => home);
  if (chosen) {
    if (path.isAbsolute(chosen)) return [program(chosen)];
    return inEach(path.basename(chosen) === chosen ? searchPath : trustedFolders, program(chosen));
  }
  const environments = trustedFolders.map((folder) => path.join(folder, ".venv", windows ? "Scripts" : "bin"));
  const installers = [env.PIPX_BIN_DIR, env.UV_TOOL_BIN_DIR, env.XDG_BIN_HOME, path.join(home, ".local", "bin")];
  return inEach([...environments, ...searchPath, ...installers.map((folder) => folder ?? "")], program("dicewright"));
}
