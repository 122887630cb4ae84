import { openRules } from "../shell/navigation";
import { files } from "../store/files";
import { library } from "../store/library";
import { menuTitle } from "../ui/RulesPicker";
import { titleOf } from "./names";

/** A history is left out, since only plays may write it. */
export function FileChoice({ file }: { file: string }) {
  const roles = new Map(library.value.map(({ name, role }) => [name, role]));
  const paths = [...files.value.keys()].filter((path) => path === file || !path.endsWith(".history")).sort();
  const groups: [string, string[]][] = [
    ["Your rules", paths.filter((path) => roles.get(path) === "ruleset")],
    ["Your games", paths.filter((path) => roles.get(path) === "game")],
    ["Other files", paths.filter((path) => !roles.has(path))],
    ["Included", BUNDLED_RULESETS.map(({ name }) => name)],
  ];
  return (
    <select aria-label="Open file" value={file} onChange={(event) => (openRules.value = event.currentTarget.value)}>
      {groups
        .filter(([, names]) => names.length)
        .map(([heading, names]) => (
          <optgroup key={heading} label={heading}>
            {names.map((name) => (
              <option key={name} value={name}>
                {menuTitle(titleOf(name))}
              </option>
            ))}
          </optgroup>
        ))}
    </select>
  );
}
