import { Box, Button, chakra, Flex, Grid } from '@chakra-ui/react';
import { Pencil } from 'lucide-react';
import type { Profile } from '#contract/profile';
import { useRoleLabel } from '@/features/roles/queries';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { type Draft, draftFrom, formFrom } from '@/manage/collection';
import { isQueued } from '@/manage/saving/write';
import { disabledBy } from '@/manage/table/row-controls';
import { RowMark } from '@/manage/tags';
import type { Marked } from '@/offline/overlay';
import { useIsOffline } from '@/offline/react';
import { UserAvatar } from '@/sync/images/user-avatar';
import { useDictionary } from '@/sync/options/use-dictionary';
import { useKeptState } from '@/ui/kept-state';
import { Card, Muted } from '@/ui/text';
import { DetailsForm } from './details-form';
import { messages } from './messages';
import { PhotoButtons } from './photo-buttons';
import { type Details, profile } from './queries';

export function DetailsCard({ user }: { user: Marked<Profile> }) {
  const t = useText(messages);
  const own = useText(profile.messages);
  const format = useFormat();
  const roleLabel = useRoleLabel();
  const genders = useDictionary('gender');
  const blocked = useIsOffline() && !isQueued(profile) && common.t('needsConnection');
  const [draft, setDraft] = useKeptState<Draft<Details> | null>('details', null);

  function edit() {
    const values = formFrom(profile, user);
    setDraft(
      user.pending?.parked ? draftFrom(user.pending) : { id: user.id, values, base: values, context: {} },
    );
  }

  const facts = [
    [t('department'), user.deptName],
    [t('roles'), user.roleNames && format.list(user.roleNames.split(',').map(roleLabel))],
    [own('gender'), genders.find(user.gender)?.label],
    [t('joined'), format.date(user.createTime)],
  ];

  return (
    <Card display="flex" flexDirection="column" gap="4">
      <Flex align="center" gap="3" wrap="wrap">
        <UserAvatar user={user} large />
        <Box flex="1" minW="8rem">
          <chakra.h2 fontSize="lg" fontWeight="semibold" overflowWrap="anywhere">
            {user.nickname}
          </chakra.h2>
          <Muted>{user.username}</Muted>
        </Box>
        <RowMark entry={user.pending} />
      </Flex>
      <Grid as="dl" gap="3" templateColumns={{ base: '1fr 1fr', sm: 'repeat(4, 1fr)' }}>
        {facts.map(([label, value]) => (
          <div key={label}>
            <Muted as="dt">{label}</Muted>
            <chakra.dd overflowWrap="anywhere">{value || t('notSet')}</chakra.dd>
          </div>
        ))}
      </Grid>
      <Flex gap="2" wrap="wrap">
        <Button onClick={edit} {...disabledBy(blocked)}>
          <Pencil />
          {own('update')}
        </Button>
        <PhotoButtons hasPhoto={Boolean(user.avatar)} />
      </Flex>
      {draft && <DetailsForm draft={draft} onClose={() => setDraft(null)} />}
    </Card>
  );
}
