import { computed, effect, signal } from "@preact/signals";
import { Moon, Sun } from "lucide-preact";
import { kept, oneOf } from "../store/kept";

const query = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(query.matches);
query.onchange = () => (systemIsDark.value = query.matches);

const theme = kept("theme", oneOf("system", "light", "dark"));
export const isDark = computed(() => (theme.value === "system" ? systemIsDark.value : theme.value === "dark"));

effect(() => {
  document.documentElement.style.colorScheme = isDark.value ? "dark" : "light";
});

/** Going back to the system's own look follows the system again. */
function toggle() {
  const wantsDark = !isDark.value;
  theme.value = wantsDark === systemIsDark.value ? "system" : wantsDark ? "dark" : "light";
}

export function ThemeButton() {
  const label = isDark.value ? "Use light colours" : "Use dark colours";
  return (
    <button type="button" class="quiet icon" aria-label={label} title={label} onClick={toggle}>
      {isDark.value ? <Sun /> : <Moon />}
    </button>
  );
}
