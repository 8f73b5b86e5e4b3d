import { chakra, Flex, Stack } from '@chakra-ui/react';
import { useMemo, useState } from 'react';
import type { MenuOption } from '#contract/menus';
import type { Permission } from '#contract/permissions';
import { flatten } from '#contract/tree';
import { common } from '@/i18n/common';
import { inLanguage, useLanguage, useText } from '@/i18n/messages';
import { SearchInput } from '@/manage/filters';
import { BranchToggle, useBranches } from '@/manage/tree';
import { useCan } from '@/session/can';
import { Chip } from '@/ui/choices';
import { mixedIf } from '@/ui/mixed-if';
import { type RowProps, Rows } from '@/ui/rows/rows';
import { Muted } from '@/ui/text';
import { idsOf, standsAlone, stateOf, withGrants } from './grants';
import { messages } from './messages';
import { linesUnder, permissionLines, withButtons } from './permission-lines';

interface Props {
  tree: readonly MenuOption[];
  value: readonly string[];
  onChange: (menuIds: string[]) => void;
}

/** Directories and pages as rows, each page with its actions beside each other. */
export function PermissionTree({ tree, value, onChange }: Props) {
  const t = useText(messages);
  const language = useLanguage();
  const can = useCan();
  const branches = useBranches();
  const [typed, setTyped] = useState('');

  const granted = new Set(value);
  const perms = new Set(flatten(tree).flatMap(({ value: id, perm }) => (granted.has(id) ? perm : [])));
  const set = (ids: readonly string[], on: boolean) => onChange(withGrants(tree, granted, ids, on));
  const nameOf = (node: MenuOption) => inLanguage(language, node.label, node.labelEn);
  const isMine = ({ perm }: MenuOption) => !perm || can(perm as Permission);
  const lines = useMemo(() => permissionLines(tree, typed, branches.closed), [tree, typed, branches.closed]);

  const chip = (node: MenuOption, label: string) => (
    <Chip key={node.value} title={isMine(node) ? node.perm : t('notYours')} opacity={isMine(node) ? 1 : 0.6}>
      <input
        type="checkbox"
        disabled={!isMine(node)}
        checked={granted.has(node.value)}
        onChange={({ target }) =>
          set(target.checked ? [node.value] : idsOf(withButtons(node)), target.checked)
        }
      />
      {label}
    </Chip>
  );

  function drawLine(index: number, position: RowProps) {
    const line = lines[index];
    if (!line) return null;
    const { node, found, level } = line;
    const name = nameOf(node);
    const state = stateOf(node, granted);
    const chips = node.children
      ? withButtons(node).filter((row) => standsAlone(row) && found.includes(row))
      : [];
    const mine = idsOf(found.filter((row) => standsAlone(row) && isMine(row)));

    return (
      <li
        {...position}
        aria-level={level}
        aria-posinset={line.position}
        aria-setsize={line.siblings}
        style={{ paddingLeft: `${level - 1}rem` }}
      >
        <Flex align="center" gap="1">
          <BranchToggle node={{ id: node.value, name, children: linesUnder(node) }} branches={branches} />
          <chakra.label
            display="flex"
            alignItems="center"
            gap="2"
            minH="control"
            fontWeight="medium"
            cursor="pointer"
          >
            <input
              type="checkbox"
              aria-label={node.children ? t('everythingIn', { name }) : undefined}
              ref={mixedIf(state === 'mixed')}
              disabled={mine.length === 0}
              checked={state === 'all'}
              onChange={() => set(mine, !mine.every((id) => granted.has(id)))}
            />
            {name}
          </chakra.label>
        </Flex>
        {node.alsoNeeds && !perms.has(node.alsoNeeds) && (
          <Muted ps="3.25rem" pb="2" color="warning.fg">
            {t('alsoNeeds', { perm: node.alsoNeeds })}
          </Muted>
        )}
        {chips.length > 0 && (
          <Flex role="group" aria-label={name} wrap="wrap" gap="1.5" ps="3.25rem" pb="2">
            {chips.map((row) => chip(row, row === node ? t('view') : nameOf(row)))}
          </Flex>
        )}
      </li>
    );
  }

  return (
    <Stack gap="2">
      <Flex onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}>
        <SearchInput label={t('findPermission')} value={typed} onChange={setTyped} />
      </Flex>
      <Muted>{lines.length > 0 ? t('permissionsHint') : common.t('noOptions')}</Muted>
      <Rows as="ul" keys={lines.map(({ node }) => node.value)}>
        {drawLine}
      </Rows>
    </Stack>
  );
}
