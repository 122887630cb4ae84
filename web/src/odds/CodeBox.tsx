import { useRef } from "preact/hooks";
import { LONGEST_TEXT } from "./shape";
import { type Suggest, useSuggestions } from "./suggesting";
import { finishTyping, noteTyping } from "./Troubles";

interface Props {
  id?: string;
  label: string;
  value: string;
  placeholder: string;
  onChange: (text: string) => void;
  invalid?: boolean;
  describedBy?: string;
  suggest?: Suggest;
}

/** A box for one line of the language. It grows to show the whole of a long one. */
export function CodeBox({ id, label, value, placeholder, onChange, invalid, describedBy, suggest }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const suggestions = useSuggestions(value, suggest, (text, cursor) => {
    box.current?.setRangeText(text, 0, value.length);
    box.current?.setSelectionRange(cursor, cursor);
    noteTyping();
    onChange(text);
  });
  return (
    <div class="odds-box" data-value={value}>
      <textarea
        {...suggestions.attributes}
        ref={box}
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
        onInput={({ currentTarget }) => {
          noteTyping();
          onChange(currentTarget.value);
          suggestions.follow(currentTarget.value.slice(0, currentTarget.selectionEnd));
        }}
        onBlur={() => suggestions.follow(null)}
        onClick={() => suggestions.follow(null)}
        onKeyDown={(event) => {
          if (event.isComposing) return;
          const isTaken = suggestions.takeKey(event.key);
          if (isTaken || event.key === "Enter") event.preventDefault();
          if (!isTaken && event.key === "Enter") finishTyping();
        }}
      />
      {suggestions.list}
    </div>
  );
}

/** Once it has been drawn. */
export function focusOn(id: string): void {
  setTimeout(() => document.getElementById(id)?.focus());
}
