interface Props<Value> {
  choices: [value: Value, label: string][];
  value: Value;
  onChange: (value: Value) => void;
}

/** A few buttons, of which one is pressed. */
export function Segments<const Value>({ choices, value, onChange }: Props<Value>) {
  return (
    <div class="odds-segments">
      {choices.map(([each, label]) => (
        <button key={label} type="button" aria-pressed={each === value} onClick={() => onChange(each)}>
          {label}
        </button>
      ))}
    </div>
  );
}
