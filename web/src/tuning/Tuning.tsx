export interface TuningProps {
  /** A bundled name, or the path of a file. */
  rules: string;
  /** Told of the house rule that is written when a bundled game is changed. */
  onWritten: (path: string) => void;
}

export function Tuning({ rules }: TuningProps) {
  return <section aria-label={`Ladders, tables and options of ${rules}`} />;
}
