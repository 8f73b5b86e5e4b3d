import { Box, Flex, IconButton } from '@chakra-ui/react';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Linked, Nested } from '#contract/tree';
import { useText } from '@/i18n/messages';
import { manageMessages } from './messages';

export type Placed<Row> = Nested<Row> & { depth: number };

/** A tree as rows, top to bottom, without what is inside a closed branch. */
export function place<Row extends Linked>(tree: readonly Nested<Row>[], closed?: ReadonlySet<string>) {
  const rows: Placed<Row>[] = [];
  function add(nodes: readonly Nested<Row>[], depth: number) {
    for (const node of nodes) {
      rows.push({ depth, ...node });
      if (!closed?.has(node.id)) add(node.children, depth + 1);
    }
  }
  add(tree, 0);
  return rows;
}

function flipped(ids: Iterable<string> | undefined, flips: Iterable<string>): ReadonlySet<string> {
  const result = new Set(ids);
  for (const id of flips) if (!result.delete(id)) result.add(id);
  return result;
}

/** Which branches of a tree are closed: those that start so, give or take what the user has toggled. */
export function useBranches(closedAtFirst?: readonly string[]) {
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set());
  const closed = useMemo(() => flipped(closedAtFirst, toggled), [closedAtFirst, toggled]);
  return { closed, toggle: (id: string) => setToggled(flipped(toggled, [id])) };
}

interface ToggleProps {
  node: { id: string; name: string; children: readonly unknown[] };
  branches: ReturnType<typeof useBranches>;
}

const toggleSize = 'calc(var(--control) - 0.625rem)';

export function BranchToggle({ node, branches }: ToggleProps) {
  const t = useText(manageMessages);
  if (node.children.length === 0) return <Box w={toggleSize} flexShrink="0" />;
  const open = !branches.closed.has(node.id);
  return (
    <IconButton
      variant="ghost"
      minW={toggleSize}
      h={toggleSize}
      aria-label={t(open ? 'collapse' : 'expand', { name: node.name })}
      onClick={() => branches.toggle(node.id)}
    >
      {open ? <ChevronDown /> : <ChevronRight />}
    </IconButton>
  );
}

/** A tree table's first cell. */
export function TreeCell({
  children,
  ...toggle
}: ToggleProps & { node: { depth: number }; children: ReactNode }) {
  return (
    <Flex
      align="center"
      gap="1.5"
      fontWeight="medium"
      overflowWrap="anywhere"
      style={{ paddingLeft: toggle.node.depth * 20 }}
    >
      <BranchToggle {...toggle} />
      {children}
    </Flex>
  );
}
