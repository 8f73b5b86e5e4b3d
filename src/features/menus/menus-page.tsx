import { Box, Icon } from '@chakra-ui/react';
import { Plus, MousePointerClick } from 'lucide-react';
import { useCallback } from 'react';
import { isExternal, type Menu, menuApi, menuTypes } from '#contract/menus';
import type { Permission } from '#contract/permissions';
import { keywordFilter } from '#contract/text/search';
import { nest } from '#contract/tree';
import { menusComponent } from '#contract/views';
import { call } from '@/api/client';
import { useLanguage, useText } from '@/i18n/messages';
import { type Column, useCommonColumns } from '@/manage/columns';
import { ListPage } from '@/manage/list-page';
import { BranchToggle, type Placed, TreeCell } from '@/manage/tree';
import { orderOf } from '@/manage/use-list';
import { useRecords } from '@/manage/use-records';
import { useTreeList } from '@/manage/use-tree-list';
import { useFilters } from '@/manage/view';
import { sortRows } from '@/offline/select';
import { useCan } from '@/session/can';
import { MenuItem } from '@/ui/menu';
import { menuIcon } from '@/ui/menu-icons';
import { Tag } from '@/ui/tag';
import { Code } from '@/ui/text';
import { holdsOthers, MenuForm } from './menu-form';
import { messages } from './messages';
import { pagesCarryPerms, permNeededBy } from './page-perms';
import { menus, menusView } from './queries';

const { page, directory, button } = menuTypes;

const isPage = ({ type }: Menu) => type === page;

/** A link's address may be long enough to squeeze every other column. Other codes break only if they fill one. */
const CodeCell = ({ text }: { text: string }) => (
  <Code maxW="16rem" overflowWrap={isExternal(text) ? 'anywhere' : 'break-word'} lineClamp={3}>
    {text}
  </Code>
);

export function MenusPage() {
  const t = useText(messages);
  const language = useLanguage();
  const can = useCan();
  const filters = useFilters(menusView);
  const { values } = filters;
  const { list, all, branches, subtreeOf, descendantsOf } = useTreeList<Menu>({
    resource: 'menus',
    fetch: (signal) => call(menuApi.tree, {}, { signal }),
    select: useCallback(
      (rows) =>
        nest(
          sortRows(rows, orderOf(values) ?? { field: 'sort', direction: 'ASC' }).filter(
            keywordFilter<Menu>(values.keywords, (row) => menus.searched(row)),
          ),
        ),
      [values],
    ),
    // A page's buttons would bury the pages, but a search must show what it found.
    isClosedAtFirst: values.keywords ? undefined : isPage,
  });

  // Only a row that grants what the user lacks, or that manages the menus, can stand in the way of a change.
  const withheld = all.filter(({ perm }) => perm && !can(perm as Permission));
  const managing = all.filter(({ component }) => component === menusComponent);

  function protects(action: string, row: Menu) {
    if (!pagesCarryPerms()) return false;
    const ids = action === 'delete' ? subtreeOf(row.id) : new Set([row.id]);
    const lacking = withheld.find(({ id }) => ids.has(id));
    if (lacking) return t('notYours', { perm: lacking.perm });
    return (
      action === 'delete' && managing.length > 0 && managing.every(({ id }) => ids.has(id)) && t('mustStay')
    );
  }
  const records = useRecords(menus, list.rows, { descendantsOf, protects });
  const { sort, created } = useCommonColumns();

  const named = (row: Placed<Menu>) => ({ ...row, name: menus.nameOf(row) });
  const hidden = (row: Menu) =>
    row.type !== button && row.visible === 0 && <Tag tone="info">{t('hidden')}</Tag>;
  function lacksPerm({ component, perm }: Menu) {
    const needed = permNeededBy(component);
    return needed && needed !== perm && <Tag tone="warning">{t('lacksPerm', { perm: needed })}</Tag>;
  }
  const code = (id: 'routePath' | 'routeName' | 'component' | 'perm', optional = false): Column<Menu> => ({
    id,
    header: t(id),
    sortable: true,
    optional,
    cell: (row) => (
      <>
        <CodeCell text={row[id]} /> {id === 'perm' && lacksPerm(row)}
      </>
    ),
  });

  const columns: Column<Placed<Menu>>[] = [
    {
      id: language === 'en' ? 'nameEn' : 'name',
      header: t('name'),
      sortable: true,
      cell: (row) => (
        <TreeCell node={named(row)} branches={branches}>
          <Icon
            as={row.type === button ? MousePointerClick : menuIcon(row.icon, row.type === directory)}
            color="fg.muted"
          />
          <Box maxW="16rem" overflowWrap="break-word">
            {menus.nameOf(row)} {hidden(row)}
          </Box>
        </TreeCell>
      ),
    },
    {
      id: 'type',
      header: t('type'),
      sortable: true,
      optional: 'if narrow',
      cell: (row) => t(`type${row.type}`),
    },
    code('routePath'),
    code('routeName', true),
    code('component', true),
    code('perm'),
    sort,
    created,
  ];

  const addInside = (row: Placed<Menu>) =>
    records.create({
      parentId: row.id,
      type: row.type === page ? button : page,
      sort: row.children.length + 1,
    });

  return (
    <ListPage
      messages={messages}
      list={list}
      filters={filters}
      records={records}
      columns={columns}
      card={(row) => ({
        toggle: row.children.length > 0 && <BranchToggle node={named(row)} branches={branches} />,
        title: menus.nameOf(row),
        subtitle: <CodeCell text={row.routePath || row.perm} />,
        footer: (
          <>
            {t(`type${row.type}`)}
            {hidden(row)}
            {lacksPerm(row)}
          </>
        ),
        depth: row.depth,
      })}
      menu={(row) =>
        records.may.create &&
        holdsOthers(row) && (
          <MenuItem
            icon={Plus}
            label={t('addChild')}
            disabled={records.blocked}
            onSelect={() => addInside(row)}
          />
        )
      }
    >
      {records.draft && <MenuForm all={all} draft={records.draft} onClose={records.closeForm} />}
    </ListPage>
  );
}
