/** A connection keeps each named statement until it closes. */
const namesMax = 300;
/** More are those of many rows, whose statement rarely comes twice. */
const parametersMax = 40;

/**
 * PostgreSQL takes as long to plan a short statement as to run it, and plans a named one only once on each connection.
 * A statement gets its name when a write first uses it. Lists stay without, since their best plan depends on the filter.
 */
export function statementNames() {
  const names = new Map<string, string>();
  return (text: string, parameters: number, isInWrite: boolean) => {
    const isWorthIt = isInWrite && parameters > 0 && parameters <= parametersMax;
    if (isWorthIt && names.size < namesMax && !names.has(text)) names.set(text, `outpost ${names.size}`);
    return names.get(text);
  };
}
