import { Box, Button, chakra, Flex, Stack } from '@chakra-ui/react';
import { useState } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { FormDrawer } from '@/manage/form-drawer';
import { useIsOffline } from '@/offline/react';
import { useMe } from '@/session/session';
import { Avatar } from '@/ui/avatar';
import { Page } from '@/ui/page';
import { useTab } from '@/ui/tab';
import { Tag } from '@/ui/tag';
import { Card, Muted } from '@/ui/text';
import { messages } from './messages';
import { PasswordFields, usePasswordChange } from './password-change';

function PasswordDrawer({ onClose }: { onClose: () => void }) {
  const t = useText(messages);
  return (
    <FormDrawer title={t('change')} {...usePasswordChange(onClose)} onClose={onClose}>
      <PasswordFields />
    </FormDrawer>
  );
}

export function ProfilePage() {
  const t = useText(messages);
  const me = useMe();
  const offline = useIsOffline();
  const [changing, setChanging] = useState(false);

  return (
    <Page title={useTab().title} subtitle={t('subtitle')}>
      <Stack gap="3" maxW="40rem">
        <Card display="flex" alignItems="center" gap="3" flexWrap="wrap">
          <Avatar name={me.nickname} />
          <Box flex="1">
            <chakra.h2 fontWeight="medium" overflowWrap="anywhere">
              {me.nickname}
            </chakra.h2>
            <Muted>{me.username}</Muted>
          </Box>
          <Flex as="ul" aria-label={t('roles')} gap="1" wrap="wrap">
            {me.roles.map((role) => (
              <Tag as="li" key={role} tone="info">
                {role}
              </Tag>
            ))}
          </Flex>
        </Card>
        <Card display="flex" alignItems="center" gap="3" flexWrap="wrap">
          <Box flex="1" minW="12rem">
            <chakra.h2 fontWeight="medium">{t('password')}</chakra.h2>
            <Muted>{offline ? common.t('needsConnection') : t('passwordNote')}</Muted>
          </Box>
          <Button disabled={offline} onClick={() => setChanging(true)}>
            {t('change')}
          </Button>
        </Card>
      </Stack>
      {changing && <PasswordDrawer onClose={() => setChanging(false)} />}
    </Page>
  );
}
