/** Opens the book of some rules, or with `game` (a game file's path), the sheets of that game. */
export function BookButton({ game }: { rules: string; game?: string }) {
  return (
    <button type="button" disabled>
      {game ? "Print sheets" : "Book"}
    </button>
  );
}
