// Rows as columns, which say each field name and each repeated value once. Their JSON is a fraction of that of the
// rows, so there is less to store, to fetch and to decrypt. Rows that are read from it share their equal values.

type Row = Record<string, unknown>;

interface Column<Value = unknown> {
  /** The distinct values, in the order in which they first occur. */
  values: Value[];
  /** Which of them each row has. Left out where all rows have the same, or each has its own. */
  picks?: number[];
}

export interface Table {
  length: number;
  /** Which fields each row has. */
  fields: Column<string[]>;
  columns: Record<string, Column>;
}

function toColumn<Value>(cells: readonly Value[]): Column<Value> {
  const values: Value[] = [];
  // Apart, so that an object is not taken for the string that is its JSON.
  const [primitives, objects] = [new Map<unknown, number>(), new Map<unknown, number>()];
  const picks = cells.map((cell) => {
    const [known, key] =
      cell && typeof cell === 'object' ? [objects, JSON.stringify(cell)] : [primitives, cell];
    const pick = known.get(key) ?? values.push(cell) - 1;
    known.set(key, pick);
    return pick;
  });
  return values.length === 1 || values.length === cells.length ? { values } : { values, picks };
}

const cellOf = <Value>({ values, picks }: Column<Value>, at: number) =>
  values[picks?.[at] ?? at % values.length] as Value;

export function toTable(given: readonly object[]): Table {
  const rows = given as Row[];
  const fields = toColumn(rows.map((row) => Object.keys(row).filter((field) => row[field] !== undefined)));
  const columns = [...new Set(fields.values.flat())].map(
    (field) => [field, toColumn(rows.map((row) => row[field]))] as const,
  );
  return { length: rows.length, fields, columns: Object.fromEntries(columns) };
}

export function fromTable({ length, fields, columns }: Table): object[] {
  const shapes = fields.values.map((names) => ({
    blank: Object.fromEntries(names.map((name) => [name, null])),
    sources: names.map((name) => ({ name, column: columns[name] as Column })),
  }));
  const shapeColumn = { ...fields, values: shapes };
  return Array.from({ length }, (_, at) => {
    const { blank, sources } = cellOf(shapeColumn, at);
    // An object that gets its fields one by one becomes a hash table, which is larger and slower.
    const row: Row = { ...blank };
    for (const { name, column } of sources) row[name] = cellOf(column, at);
    return row;
  });
}
