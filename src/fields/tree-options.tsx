import { readingAs } from '#contract/text/pinyin';
import type { Linked, Nested } from '#contract/tree';
import type { Marked } from '@/offline/overlay';
import { PendingTag } from '@/sync/status/pending-tag';
import type { PickerOption } from '@/ui/picker';

/** A tree as a picker's options, top to bottom. What is below a row that is not offered may still be. */
export function treeOptions<Row extends Linked & { name: string }>(
  tree: readonly Nested<Marked<Row>>[],
  isOffered: (node: Marked<Row>) => boolean,
  labelOf = (node: Row) => node.name,
) {
  const options: PickerOption[] = [];
  function add(nodes: typeof tree, depth: number, path: string) {
    for (const node of nodes) {
      if (isOffered(node)) {
        const badge = node.pending && <PendingTag compact entry={node.pending} />;
        const pinyin = readingAs('label', node, 'name');
        options.push({ value: node.id, label: labelOf(node), pinyin, depth, path, badge });
      }
      add(node.children, depth + 1, depth === 0 ? node.name : `${path} / ${node.name}`);
    }
  }
  add(tree, 0, '');
  return options;
}
