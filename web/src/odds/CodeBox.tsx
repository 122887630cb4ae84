import { LONGEST_TEXT } from "./shape";
import { finishTyping, noteTyping } from "./Troubles";

interface Props {
  id?: string;
  label: string;
  value: string;
  placeholder: string;
  onChange: (text: string) => void;
  invalid?: boolean;
  describedBy?: string;
}

/** A box for one line of the language. It grows to show the whole of a long one. */
export function CodeBox({ id, label, value, placeholder, onChange, invalid, describedBy }: Props) {
  return (
    <div class="odds-box" data-value={value}>
      <textarea
        id={id}
        rows={1}
        aria-label={label}
        aria-invalid={invalid}
        aria-describedby={describedBy}
        placeholder={placeholder}
        maxLength={LONGEST_TEXT}
        autocomplete="off"
        autocapitalize="off"
        enterkeyhint="done"
        spellcheck={false}
        value={value}
        onInput={(event) => {
          noteTyping();
          onChange(event.currentTarget.value);
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          finishTyping();
        }}
      />
    </div>
  );
}

/** Once it has been drawn. */
export function focusOn(id: string): void {
  setTimeout(() => document.getElementById(id)?.focus());
}
