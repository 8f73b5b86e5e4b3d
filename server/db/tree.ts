import type { Wording } from '#contract/language';
import { limits } from '#contract/limits';
import { flatten, lineage, type Linked, nest, type Nested } from '#contract/tree';
import { invalidField } from '../refusal';

const levelsOf = (node: Nested<Linked> | undefined): number =>
  1 + (node?.children ?? []).reduce((most, child) => Math.max(most, levelsOf(child)), 0);

/** Refuses a parent that would make the tree a loop, or too deep. */
export function refuseBrokenTree(
  links: readonly Linked[],
  { id, parentId }: Linked,
  wording: { loop: Wording; tooDeep: Wording },
) {
  const above = lineage(links, parentId);
  if (above.includes(id)) throw invalidField('parentId', wording.loop);
  if (above.length + levelsOf(flatten(nest(links)).find((node) => node.id === id)) > limits.treeDepth) {
    throw invalidField('parentId', wording.tooDeep);
  }
}
