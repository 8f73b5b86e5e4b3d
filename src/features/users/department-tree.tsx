import { Box, chakra } from '@chakra-ui/react';
import { useMemo, useState } from 'react';
import { keywordFilter } from '#contract/text/search';
import { type Nested, nest } from '#contract/tree';
import type { User } from '#contract/users';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { SearchInput } from '@/manage/filters';
import { BranchToggle, place, useBranches } from '@/manage/tree';
import { useCounts } from '@/offline/list-hooks';
import { type KnownDepartment, useDepartments } from '@/sync/options/departments';
import { PendingTag } from '@/sync/status/pending-tag';
import { type RowProps, Rows } from '@/ui/rows/rows';
import { styled } from '@/ui/styled';
import { messages } from './messages';

export interface DepartmentFilter {
  value: string | undefined;
  onChange: (deptId: string | undefined) => void;
}

export const everyone = '*';
/** Fewer departments than this are quicker to scan than to search. */
const worthSearching = 8;

/** People in each department and below it. Known only once the device holds every user. */
function useHeadcounts(tree: readonly Nested<KnownDepartment>[]) {
  const people = useCounts<User, 'deptId'>('users', 'deptId').counts;
  return useMemo(() => {
    if (!people) return undefined;
    const counts = new Map([...people.byValue, [everyone, people.total]]);
    function addUp({ id, children }: Nested<KnownDepartment>): number {
      const total = children.reduce((sum, child) => sum + addUp(child), counts.get(id) ?? 0);
      counts.set(id, total);
      return total;
    }
    for (const root of tree) addUp(root);
    return counts;
  }, [people, tree]);
}

const rowStyle = { '& li': { display: 'flex', alignItems: 'center' } };

const Choice = styled('button', {
  base: {
    display: 'flex',
    flex: 1,
    alignItems: 'center',
    gap: '1.5',
    minW: 0,
    minH: 'control',
    py: '1',
    px: '2',
    borderRadius: 'sm',
    textAlign: 'start',
    cursor: 'pointer',
    '&:hover:not([aria-pressed=true])': { bg: 'bg.muted' },
    _pressed: { bg: 'primary.subtle', color: 'primary.fg', fontWeight: 'medium' },
  },
});

export function DepartmentTree({ value = everyone, onChange }: DepartmentFilter) {
  const t = useText(messages);
  const { number } = useFormat();
  const { rows, tree } = useDepartments();
  const counts = useHeadcounts(tree);
  const branches = useBranches();
  const [typed, setTyped] = useState('');
  const shown = useMemo(() => {
    const matches = keywordFilter<KnownDepartment>(typed, ({ name, code = '' }) => [name, code]);
    return place(typed ? nest(rows.filter(matches)) : tree, branches.closed);
  }, [rows, tree, typed, branches.closed]);
  const keys = useMemo(() => [everyone, ...shown.map(({ id }) => id)], [shown]);

  const choice = ({ id, name, pending }: Pick<KnownDepartment, 'id' | 'name' | 'pending'>) => (
    <Choice
      type="button"
      aria-pressed={id === value}
      onClick={() => onChange(id === everyone ? undefined : id)}
    >
      <chakra.span flex="1" lineHeight="1.25" wordBreak="keep-all" overflowWrap="anywhere">
        {name}
      </chakra.span>
      <PendingTag compact entry={pending} />{' '}
      {counts && (
        <chakra.span color="fg.muted" fontSize="sm" fontWeight="normal">
          {number(counts.get(id) ?? 0)}
        </chakra.span>
      )}
    </Choice>
  );

  function drawRow(index: number, position: RowProps) {
    const department = shown[index - 1];
    if (!department) return <li {...position}>{choice({ id: everyone, name: t('allDepartments') })}</li>;
    return (
      <li {...position} style={{ paddingLeft: Math.min(department.depth, 6) * 10 }}>
        <BranchToggle node={department} branches={branches} />
        {choice(department)}
      </li>
    );
  }

  return (
    <chakra.nav
      aria-label={t('departments')}
      w="14rem"
      flexShrink="0"
      p="1.5"
      position="sticky"
      top="4"
      borderWidth="1px"
      borderRadius="md"
    >
      {rows.length >= worthSearching && (
        <Box mb="1.5">
          <SearchInput label={t('findDepartment')} value={typed} onChange={setTyped} />
        </Box>
      )}
      <Box maxH="calc(100dvh - 16rem)" overflowY="auto" p="0.5" m="-0.5" css={rowStyle}>
        <Rows as="ul" keys={keys}>
          {drawRow}
        </Rows>
      </Box>
    </chakra.nav>
  );
}
