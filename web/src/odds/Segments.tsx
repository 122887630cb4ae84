interface Props<Value> {
  choices: [value: Value, label: string][];
  value: Value;
  onChange: (value: Value) => void;
  disabled?: boolean;
}

/** A few buttons, of which one is pressed. */
export function Segments<const Value>({ choices, value, onChange, disabled }: Props<Value>) {
  return (
    <div class="odds-segments">
      {choices.map(([each, label]) => (
        <button
          key={label}
          type="button"
          aria-pressed={each === value}
          disabled={disabled}
          onClick={() => onChange(each)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
