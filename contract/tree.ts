/** The `parentId` of a top-level record. */
export const rootId = '0';

export interface Linked {
  id: string;
  parentId: string;
}

export type Nested<Row> = Row & { children: Nested<Row>[] };

/** Nests rows, keeping their order. A row whose parent is not among them becomes a root. */
export function nest<Row extends Linked>(rows: readonly Row[]): Nested<Row>[] {
  const nodes = new Map(rows.map((row): [string, Nested<Row>] => [row.id, { ...row, children: [] }]));
  const roots: Nested<Row>[] = [];
  for (const node of nodes.values()) (nodes.get(node.parentId)?.children ?? roots).push(node);
  return roots;
}

/** Every node, parents before their children. */
export function flatten<Node extends { children?: readonly Node[] | undefined }>(
  nodes: readonly Node[],
): Node[] {
  const all: Node[] = [];
  function add(node: Node) {
    all.push(node);
    node.children?.forEach(add);
  }
  nodes.forEach(add);
  return all;
}

/** Returns `subtree` for these rows, to be asked about many of them. */
export function subtreesOf(rows: readonly Linked[]) {
  const childIds = new Map<string, string[]>();
  for (const row of rows) {
    const siblings = childIds.get(row.parentId) ?? [];
    siblings.push(row.id);
    childIds.set(row.parentId, siblings);
  }
  return (id: string) => {
    // Iterating a set also visits what is added on the way, and a cycle ends by itself.
    const found = new Set([id]);
    for (const parentId of found) for (const childId of childIds.get(parentId) ?? []) found.add(childId);
    return found;
  };
}

/** The ids of a record and of everything below it. */
export const subtree = (rows: readonly Linked[], id: string) => subtreesOf(rows)(id);

/** The ids of a record and of those above it, nearest first. */
export function lineage(rows: readonly Linked[], id: string): string[] {
  const parents = new Map(rows.map((row) => [row.id, row.parentId]));
  const ids = new Set<string>();
  for (let at = id; at !== rootId && !ids.has(at); at = parents.get(at) ?? rootId) ids.add(at);
  return [...ids];
}
