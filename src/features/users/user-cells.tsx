import { Box, chakra, Flex } from '@chakra-ui/react';
import { optionOf } from '#contract/fields/choice';
import type { Field } from '#contract/fields/kinds';
import { textOf } from '#contract/fields/values';
import { say } from '#contract/language';
import { passwordStateField, type User, userList } from '#contract/users';
import { isOffered } from '@/api/features';
import { useRoleLabel } from '@/features/roles/queries';
import { useFormat } from '@/i18n/format';
import { useLanguage, useText } from '@/i18n/messages';
import { type Column, useCommonColumns } from '@/manage/columns';
import type { CardContent } from '@/manage/table/card-list';
import { StatusTag } from '@/manage/tags';
import { TermTag } from '@/manage/term-tag';
import { useIsPhone, useIsVeryWide } from '@/preferences/screen';
import { useColumnOf } from '@/records/columns';
import { UserAvatar } from '@/sync/images/user-avatar';
import { useDepartments } from '@/sync/options/departments';
import { useDictionary } from '@/sync/options/use-dictionary';
import { styled } from '@/ui/styled';
import { Tag } from '@/ui/tag';
import { Fact, Muted } from '@/ui/text';
import { messages } from './messages';
import { users } from './queries';

/** Wraps between names, and not inside a Chinese one. */
const Names = styled('span', { base: { wordBreak: 'keep-all' } });

const drawnApart = new Set(['nickname', 'deptId', 'roleIds', 'gender', 'status']);

/** The fields whose column needs no code here. A new one in the description joins them. */
const plainFields = userList.fields.filter(
  ({ id, listed }: Field) => listed !== false && !drawnApart.has(id),
);

/** Nothing for single sign-on or a password of the user's own, which need nobody's attention. */
function PasswordTag({ user }: { user: User }) {
  const language = useLanguage();
  const option = optionOf(passwordStateField, user.passwordState ?? '');
  return option?.tone && <Tag tone={option.tone}>{say(option.label, language)}</Tag>;
}

/** How a user shows: in a table's columns, and on a phone's card. */
export function useUserCells(sortedBy?: string) {
  const t = useText(messages);
  const { status, created } = useCommonColumns();
  const format = useFormat();
  const roleLabel = useRoleLabel();
  const genders = useDictionary('gender');
  const { nameOf } = useDepartments();

  const department = (user: User) => nameOf(user.deptId) ?? user.deptName;
  const roles = ({ roleNames }: User) => (roleNames ? format.list(roleNames.split(',').map(roleLabel)) : '');
  function gender(user: User) {
    const term = genders.find(user.gender);
    return term && <TermTag term={term} />;
  }

  function lastSignIn(user: User) {
    const time = user.lastSignInTime;
    if (time)
      return (
        <Box lineHeight="1.3" whiteSpace="nowrap">
          {format.date(time)}
          <Muted>{format.time(time)}</Muted>
        </Box>
      );
    if (user.passwordState === 'none') return <PasswordTag user={user} />;
    return user.hasSignedIn !== undefined && <Muted>{t(user.hasSignedIn ? 'notRecorded' : 'never')}</Muted>;
  }

  const column = useColumnOf(users, (...value) => <Fact>{textOf(...value)}</Fact>);
  const signIn = column('lastSignInTime');
  // A phone's cards sort only by the columns that are switched on.
  const signInIsNeeded = useIsPhone() || sortedBy === signIn.id;
  const genderFits = useIsVeryWide() || !isOffered(signIn);
  const columns: Column<User>[] = [
    {
      ...column('nickname'),
      header: t('user'),
      cell: (user) => (
        <Flex align="center" gap="2.5">
          <UserAvatar user={user} />
          <Box minW="6rem" lineHeight="1.3">
            <chakra.p fontWeight="medium" overflowWrap="anywhere">
              {user.nickname}
            </chakra.p>
            <Muted>{user.username}</Muted>
          </Box>
        </Flex>
      ),
    },
    { ...column('deptName'), cell: (user) => <Names>{department(user)}</Names> },
    { ...column('roleNames'), cell: (user) => <Names>{roles(user)}</Names> },
    { ...column('gender'), optional: genderFits ? 'if narrow' : true, cell: gender },
    ...plainFields.map(({ id }) => column(id)),
    status,
    { ...signIn, optional: !signInIsNeeded && 'if narrow', cell: lastSignIn },
    column('passwordState'),
    { ...created, feature: undefined },
    {
      id: 'twoFactor',
      header: t('twoFactor'),
      optional: true,
      feature: 'two-factor',
      cell: (user) => user.twoFactor === 1 && <Tag tone="success">{t('on')}</Tag>,
    },
  ];

  const card = (user: User): CardContent => ({
    avatar: <UserAvatar user={user} />,
    title: user.nickname,
    subtitle: [
      user.username,
      roles(user),
      department(user),
      // A card has no room for it, unless it explains the order.
      sortedBy === signIn.id && format.dateTime(user.lastSignInTime),
    ]
      .filter(Boolean)
      .join(' · '),
    footer: (
      <>
        <StatusTag status={user.status} />
        <PasswordTag user={user} />
        {user.mobile}
      </>
    ),
  });

  return { columns, card };
}
