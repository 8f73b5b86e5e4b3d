import { chakra, Flex } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { useMemo } from 'react';
import { type Department, departmentApi } from '#contract/departments';
import { flatten, subtree } from '#contract/tree';
import { call } from '@/api/client';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import type { Column } from '@/manage/columns';
import { DataTable } from '@/manage/data-table';
import { KeywordFilter, StatusFilter } from '@/manage/filters';
import { ListPage } from '@/manage/list-page';
import { StatusTag } from '@/manage/tags';
import { BranchToggle, place, type Placed, untangle, useBranches } from '@/manage/tree';
import { statusOf, useListSource } from '@/manage/use-list';
import { useRecords } from '@/manage/use-records';
import { useFilters } from '@/manage/view';
import { MenuItem } from '@/ui/menu';
import { Code } from '@/ui/text';
import { DepartmentForm } from './department-form';
import { selectDepartments } from './listing';
import { messages } from './messages';
import { departments, departmentsView } from './queries';

/** The whole tree, always: filters then work offline, and a delete knows everything that it takes along. */
async function fetchAll(signal: AbortSignal) {
  const list = flatten(await call(departmentApi.tree, {}, { signal })).map(
    ({ children: _, ...row }): Department => row,
  );
  return { list, total: list.length };
}

export function DepartmentsPage() {
  const t = useText(messages);
  const filters = useFilters(departmentsView);
  const branches = useBranches();
  const { whole, fetched, status } = useListSource('departments', 'all', fetchAll);
  const all = useMemo(() => untangle(whole ?? fetched ?? []), [whole, fetched]);

  const { keywords, status: wanted } = filters.values;
  const rows: Placed<Department>[] = place(
    selectDepartments(all, { keywords, status: statusOf(wanted) }),
    branches.closed,
  );
  const list = { ...status, rows, total: rows.length };
  const records = useRecords(departments, rows, {
    descendantsOf: ({ id }) => [...subtree(all, id)].slice(1),
  });

  const columns: Column<Placed<Department>>[] = [
    {
      id: 'name',
      header: t('name'),
      cell: (row) => (
        <Flex align="center" gap="1" style={{ paddingLeft: row.depth * 20 }}>
          <BranchToggle node={row} branches={branches} />
          <chakra.span fontWeight="medium" overflowWrap="anywhere">
            {row.name}
          </chakra.span>
        </Flex>
      ),
    },
    { id: 'code', header: t('code'), cell: (row) => <Code>{row.code}</Code> },
    { id: 'sort', header: t('sort'), cell: (row) => row.sort },
    { id: 'status', header: t('status'), cell: (row) => <StatusTag status={row.status} /> },
  ];

  return (
    <ListPage
      subtitle={t('subtitle')}
      list={list}
      records={records}
      filters={filters}
      search={<KeywordFilter filters={filters} label={t('search')} />}
      narrowing={<StatusFilter filters={filters} />}
    >
      <DataTable
        list={list}
        records={records}
        filters={filters}
        columns={columns}
        card={(row) => ({
          toggle: row.children.length > 0 && <BranchToggle node={row} branches={branches} />,
          title: row.name,
          subtitle: <Code>{row.code}</Code>,
          footer: <StatusTag status={row.status} />,
          depth: row.depth,
        })}
        menu={(row) =>
          records.may.create && (
            <MenuItem
              icon={Plus}
              label={t('addChild')}
              disabled={records.needsConnection && common.t('needsConnection')}
              onSelect={() => records.create({ parentId: row.id })}
            />
          )
        }
      />
      {records.draft && <DepartmentForm draft={records.draft} onClose={records.closeForm} />}
    </ListPage>
  );
}
