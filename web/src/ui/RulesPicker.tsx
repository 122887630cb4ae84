import { type Listed, library } from "../store/library";

interface Props {
  id?: string;
  label?: string;
  value: string | null;
  onChange: (name: string | null) => void;
  /** The words for choosing nothing, if that may be chosen. */
  nothing?: string;
  withGames?: boolean;
}

/** Two editions of one game start with what tells them apart, since a narrow menu cuts off the end. */
export function menuTitle(title: string): string {
  const [game, ...edition] = title.split(", ");
  const hasSibling = BUNDLED_RULESETS.some((other) => other.title !== title && other.title.startsWith(`${game}, `));
  return hasSibling ? [...edition, game].join(", ") : title;
}

export function RulesPicker({ id, label, value, onChange, nothing, withGames }: Props) {
  const groups: [string, Listed[]][] = [
    ["Your rules", library.value.filter(({ role, bundled }) => role === "ruleset" && !bundled)],
    ["Your games", library.value.filter(({ role }) => withGames && role === "game")],
    ["Included", library.value.filter(({ bundled }) => bundled)],
  ];
  const isListed = groups.some(([, listed]) => listed.some(({ name }) => name === value));
  return (
    <select
      id={id}
      aria-label={label}
      value={value ?? ""}
      onChange={(event) => onChange(event.currentTarget.value || null)}
    >
      {nothing && <option value="">{nothing}</option>}
      {value && !isListed && <option value={value}>{value}</option>}
      {groups
        .filter(([, listed]) => listed.length)
        .map(([heading, listed]) => (
          <optgroup key={heading} label={heading}>
            {listed.map(({ name, title }) => (
              <option key={name} value={name}>
                {menuTitle(title)}
              </option>
            ))}
          </optgroup>
        ))}
    </select>
  );
}
