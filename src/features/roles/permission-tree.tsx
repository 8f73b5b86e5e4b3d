import { chakra, Flex, Stack } from '@chakra-ui/react';
import { useState } from 'react';
import { type MenuOption, menuTypes } from '#contract/menus';
import type { Permission } from '#contract/permissions';
import { flatten } from '#contract/tree';
import { common } from '@/i18n/common';
import { inLanguage, useLanguage, useText } from '@/i18n/messages';
import { SearchInput } from '@/manage/filters';
import { BranchToggle, useBranches } from '@/manage/tree';
import { keywordFilter } from '@/offline/select';
import { useCan } from '@/session/can';
import { Chip, mixedIf } from '@/ui/choices';
import { Muted } from '@/ui/text';
import { idsIn, standsAlone, stateOf, withGrants } from './grants';
import { messages } from './messages';

interface Props {
  tree: readonly MenuOption[];
  value: readonly string[];
  onChange: (menuIds: string[]) => void;
}

const isButton = ({ type }: MenuOption) => type === menuTypes.button;

/** Directories and pages as rows, each page with its actions beside each other. */
export function PermissionTree({ tree, value, onChange }: Props) {
  const t = useText(messages);
  const language = useLanguage();
  const can = useCan();
  const branches = useBranches();
  const [typed, setTyped] = useState('');

  const granted = new Set(value);
  const set = (ids: readonly string[], on: boolean) => onChange(withGrants(tree, granted, ids, on));
  const nameOf = (node: MenuOption) => inLanguage(language, node.label, node.labelEn);
  const isMine = ({ perm }: MenuOption) => !perm || can(perm as Permission);
  const matches = keywordFilter<MenuOption>(typed, ({ label, labelEn = '', perm = '' }) => [
    label,
    labelEn,
    perm,
  ]);

  const chip = (node: MenuOption, label: string) => (
    <Chip key={node.value} title={isMine(node) ? node.perm : t('notYours')} opacity={isMine(node) ? 1 : 0.6}>
      <input
        type="checkbox"
        disabled={!isMine(node)}
        checked={granted.has(node.value)}
        onChange={({ target }) => set(target.checked ? [node.value] : idsIn(node), target.checked)}
      />
      {label}
    </Chip>
  );

  /** What the search leaves of a branch. Ticking the branch must not grant what is out of sight. */
  function inView(node: MenuOption, insideMatch: boolean): MenuOption[] {
    if (insideMatch || matches(node)) return flatten([node]);
    if (!flatten([node]).some(matches)) return [];
    return [node, ...(node.children ?? []).flatMap((child) => inView(child, isButton(child)))];
  }

  function branch(node: MenuOption, insideMatch: boolean) {
    if (inView(node, insideMatch).length === 0) return null;
    const name = nameOf(node);
    const state = stateOf(node, granted);
    const buttons = node.children?.filter(isButton) ?? [];
    const rows = node.children?.filter((child) => !isButton(child)) ?? [];
    const mine = inView(node, insideMatch)
      .filter(isMine)
      .map((row) => row.value);

    return (
      <li key={node.value}>
        <Flex align="center" gap="1">
          <BranchToggle node={{ id: node.value, name, children: rows }} branches={branches} />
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
              disabled={!isMine(node)}
              checked={state === 'all'}
              onChange={() => set(mine, !mine.every((id) => granted.has(id)))}
            />
            {name}
          </chakra.label>
        </Flex>
        {node.children && (standsAlone(node) || buttons.length > 0) && (
          <Flex role="group" aria-label={name} wrap="wrap" gap="1.5" ps="3.25rem" pb="2">
            {standsAlone(node) && chip(node, t('view'))}
            {buttons.map((button) => chip(button, nameOf(button)))}
          </Flex>
        )}
        {(typed || !branches.closed.has(node.value)) && rows.length > 0 && (
          <chakra.ul ps="4">{rows.map((row) => branch(row, insideMatch || matches(node)))}</chakra.ul>
        )}
      </li>
    );
  }

  const shown = tree.map((node) => branch(node, false)).filter(Boolean);
  return (
    <Stack gap="2">
      <Flex onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}>
        <SearchInput label={t('findPermission')} value={typed} onChange={setTyped} />
      </Flex>
      <Muted>{shown.length > 0 ? t('permissionsHint') : common.t('noOptions')}</Muted>
      <ul>{shown}</ul>
    </Stack>
  );
}
