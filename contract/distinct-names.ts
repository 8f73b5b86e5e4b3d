import { fold } from './fold';
import type { Linked } from './tree';

type Named = Linked & { name: string; code?: string | undefined };

/** The names from the row `top` down to `row`, as one text. */
interface Path {
  row: Named;
  top: Named;
  path: string;
}

function groupsOf(paths: readonly Path[], keyOf: (path: Path) => string) {
  if (paths.length === 1) return [paths];
  const groups = new Map<string, Path[]>();
  for (const path of paths) {
    const key = keyOf(path);
    const group = groups.get(key);
    if (group) group.push(path);
    else groups.set(key, [path]);
  }
  return [...groups.values()];
}

/**
 * By id, a name for each row of a tree that no other row has: its own, or else the shortest path that tells it
 * from its namesakes, such as "North / Sales". Where no path does, its code follows.
 */
export function distinctNames(rows: readonly Named[]): Map<string, string> {
  const byId = new Map(rows.map((row) => [row.id, row]));
  const names = new Map<string, string>();

  /** Names rows whose paths, from `top` down, have been alike so far. */
  function tellApart(paths: readonly Path[]) {
    for (const alike of groupsOf(paths, ({ path }) => fold(path))) {
      const families = groupsOf(alike, ({ top }) => top.parentId);
      const longer: Path[] = [];
      for (const twins of families) {
        for (const { row, top, path } of twins) {
          const parent = families.length > 1 ? byId.get(top.parentId) : undefined;
          if (parent) longer.push({ row, top: parent, path: `${parent.name} / ${path}` });
          else names.set(row.id, twins.length > 1 && row.code ? `${path} (${row.code})` : path);
        }
      }
      if (longer.length > 0) tellApart(longer);
    }
  }

  tellApart(rows.map((row) => ({ row, top: row, path: row.name })));
  return names;
}
