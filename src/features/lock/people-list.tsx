import { Box, Button, chakra, Flex, Input, Stack } from '@chakra-ui/react';
import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import type { Work } from '#contract/device-contact';
import { fold } from '#contract/fold';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { needsPassword } from '@/offline/shared/people';
import { lastOffer } from '@/session/provider-visit';
import { roster } from '@/session/shared/browser';
import { Avatar } from '@/ui/avatar';
import { Entrance } from '@/ui/entrance';
import { Tag } from '@/ui/tag';
import { Muted } from '@/ui/text';
import { useDocumentTitle } from '@/ui/use-document-title';
import { messages } from './messages';
import { UnsentWork } from './unsent-work';

/** More than these do not fit on a tablet's screen. */
const mostWithoutSearch = 7;

interface Row extends Work {
  userId: string;
  name: string;
  username?: string;
  isShutOut: boolean;
}

function PersonButton({ row, hasNamesake, onPick }: { row: Row; hasNamesake: boolean; onPick: () => void }) {
  const t = useText(messages);
  const detail = [
    hasNamesake && row.username,
    row.isShutOut && t(lastOffer() ? 'needsSignIn' : 'needsPassword'),
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <Button
      w="full"
      h="auto"
      minH="3.5rem"
      py="2"
      gap="3"
      textAlign="start"
      whiteSpace="normal"
      onClick={onPick}
    >
      <Avatar name={row.name} />
      <Box as="span" flex="1" minW="0" overflowWrap="anywhere">
        {row.name}{' '}
        {detail && (
          <Muted as="span" display="block" fontWeight="normal">
            {detail}
          </Muted>
        )}
      </Box>{' '}
      <Stack as="span" gap="1" align="end">
        {row.unsent > 0 && <Tag tone="warning">{t('unsent', { count: row.unsent })}</Tag>}{' '}
        {row.parked > 0 && <Tag tone="danger">{t('parked', { count: row.parked })}</Tag>}
      </Stack>
    </Button>
  );
}

interface Props {
  /** Without an id, it is someone new. */
  onPick: (userId?: string) => void;
  /** More that anyone may do with the device. */
  children: ReactNode;
}

/** The lock screen: who uses this device, and who has unsent work on it. */
export function PeopleList({ onPick, children }: Props) {
  const t = useText(messages);
  const { locale } = useFormat();
  const { people = [], earlier, sharing } = useStore(roster);
  const [search, setSearch] = useState('');
  useDocumentTitle(t('sharedDevice'));

  const rows: Row[] = [
    ...people.map((person) => ({ ...person, ...person.work, isShutOut: needsPassword(person) })),
    ...earlier.map((one) => ({ ...one, name: one.name ?? t('someone'), isShutOut: true })),
  ].toSorted((a, b) => a.name.localeCompare(b.name, locale));
  const shown = rows.filter(({ name, username = '' }) =>
    fold(`${name} ${username}`).includes(fold(search.trim())),
  );

  return (
    <Entrance title={t('who')} subtitle={sharing?.name ?? t('sharedDevice')}>
      {rows.length > mostWithoutSearch && (
        <Input
          type="search"
          autoComplete="off"
          aria-label={t('find')}
          placeholder={t('find')}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      {shown.length === 0 ? (
        <Muted fontSize="md">{t(rows.length === 0 ? 'nobody' : 'noMatch')}</Muted>
      ) : (
        <chakra.ul display="flex" flexDirection="column" gap="2">
          {shown.map((row) => (
            <li key={row.userId}>
              <PersonButton
                row={row}
                hasNamesake={rows.some((other) => other !== row && other.name === row.name)}
                onPick={() => onPick(row.userId)}
              />
            </li>
          ))}
        </chakra.ul>
      )}
      <Flex direction="column" gap="2">
        <Button variant={rows.length === 0 ? 'solid' : 'outline'} onClick={() => onPick()}>
          {t(lastOffer() ? 'newPersonByProvider' : 'newPerson')}
        </Button>
        {children}
      </Flex>
      {/* Last, since it grows and shrinks with the signal. */}
      <UnsentWork />
    </Entrance>
  );
}
