import { Plus } from 'lucide-react';
import { useCallback } from 'react';
import { departmentFiles } from '#contract/department-files';
import { type Department, departmentApi } from '#contract/departments';
import { dataScopes } from '#contract/roles';
import { call } from '@/api/client';
import { useParentChoices } from '@/fields/department-picker';
import { useText } from '@/i18n/messages';
import { ImportButton } from '@/imports/import-button';
import { ImportDialog } from '@/imports/import-dialog';
import { type Column, useCommonColumns } from '@/manage/columns';
import { StatusFilter } from '@/manage/filters';
import { ListPage } from '@/manage/list-page';
import { StatusTag } from '@/manage/tags';
import { BranchToggle, type Placed, TreeCell } from '@/manage/tree';
import { orderOf, statusOf } from '@/manage/use-list';
import { useRecords } from '@/manage/use-records';
import { useTreeList } from '@/manage/use-tree-list';
import { useFilters } from '@/manage/view';
import { ListExport } from '@/records/list-export';
import { useMe } from '@/session/session';
import { useDepartments, useMayUseTopLevel } from '@/sync/options/departments';
import { useKeptState } from '@/ui/kept-state';
import { MenuItem } from '@/ui/menu';
import { Code } from '@/ui/text';
import { DepartmentForm } from './department-form';
import { selectDepartments } from './listing';
import { messages } from './messages';
import { departments, departmentsView } from './queries';

export function DepartmentsPage() {
  const t = useText(messages);
  const filters = useFilters(departmentsView);
  const { values } = filters;
  const { list, branches, descendantsOf } = useTreeList<Department>({
    resource: 'departments',
    fetch: (signal) => call(departmentApi.tree, {}, { signal }),
    select: useCallback(
      (rows) =>
        selectDepartments(
          rows,
          { keywords: values.keywords, status: statusOf(values.status) },
          orderOf(values),
        ),
      [values],
    ),
  });
  const cannotAdd = useMe().dataScope === dataScopes.department && t('blindBelow');
  const records = useRecords(departments, list.rows, { descendantsOf, cannotAdd });
  const known = useDepartments();
  const top = useMayUseTopLevel() ? undefined : known.tree[0];
  const preset = top ? { parentId: top.id } : {};
  const shown = { keywords: values.keywords, status: statusOf(values.status), ...orderOf(values) };
  const [importing, setImporting] = useKeptState('importing', false);
  const parents = useParentChoices();
  const { sort, status, created } = useCommonColumns();

  const columns: Column<Placed<Department>>[] = [
    {
      id: 'name',
      header: t('name'),
      sortable: true,
      cell: (row) => (
        <TreeCell node={row} branches={branches}>
          {row.name}
        </TreeCell>
      ),
    },
    { id: 'code', header: t('code'), sortable: true, cell: (row) => <Code>{row.code}</Code> },
    sort,
    status,
    created,
  ];

  return (
    <ListPage
      messages={messages}
      list={list}
      filters={filters}
      narrowing={<StatusFilter filters={filters} />}
      actions={
        <>
          <ImportButton files={departmentFiles} onClick={() => setImporting(true)} />
          <ListExport files={departmentFiles} list={list} query={shown} />
        </>
      }
      records={records}
      preset={preset}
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
            disabled={records.whyNotAdd}
            onSelect={() => records.create({ parentId: row.id })}
          />
        )
      }
    >
      {records.draft && <DepartmentForm draft={records.draft} onClose={records.closeForm} />}
      {importing && (
        <ImportDialog
          files={departmentFiles}
          collection={departments}
          defaults={preset}
          options={{ parentId: parents }}
          onClose={() => setImporting(false)}
        />
      )}
    </ListPage>
  );
}
