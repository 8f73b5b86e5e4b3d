import { Button, Stack } from '@chakra-ui/react';
import { CloudOff } from 'lucide-react';
import { pushApi } from '#contract/push';
import { sessionApi } from '#contract/sessions';
import { twoFactorApi } from '#contract/two-factor';
import { errorText } from '@/actions/error-text';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { FormDrawer } from '@/manage/form-drawer';
import { useCan } from '@/session/can';
import { useMe } from '@/session/session';
import { reloadProfile, useProfile } from '@/sync/profile';
import { reloadAfter } from '@/sync/refresh/when-to-refresh';
import { useKeptState } from '@/ui/kept-state';
import { Page } from '@/ui/page';
import { Placeholder, Skeleton } from '@/ui/placeholder';
import { useTab } from '@/ui/tab';
import { ContactRow } from './contact-row';
import { DetailsCard } from './details-card';
import { Devices } from './devices';
import { messages } from './messages';
import { PasswordFields, usePasswordChange } from './password-change';
import { PushSection } from './push-section';
import { OnlineButton, Row, Section } from './section';
import { TwoFactorRow } from './two-factor/two-factor-row';

function PasswordDrawer({ onClose }: { onClose: () => void }) {
  const t = useText(messages);
  const change = usePasswordChange(() => {
    void reloadAfter({ resource: 'sessions', context: {} });
    onClose();
  });
  return (
    <FormDrawer title={t('change')} {...change} onClose={onClose}>
      <PasswordFields />
    </FormDrawer>
  );
}

function PasswordRow() {
  const t = useText(messages);
  const can = useCan();
  const [changing, setChanging] = useKeptState('changing password', false);
  return (
    <Row title={t('password')} notes={[can(sessionApi.end) && t('passwordNote')]}>
      <OnlineButton onClick={() => setChanging(true)}>{t('change')}</OnlineButton>
      {changing && <PasswordDrawer onClose={() => setChanging(false)} />}
    </Row>
  );
}

export function ProfilePage() {
  const t = useText(messages);
  const can = useCan();
  const { singleSignOn } = useMe();
  const { profile: user, error } = useProfile();

  const missing = error ? (
    <Placeholder icon={CloudOff} title={t('notLoaded')} text={errorText(error)}>
      <Button onClick={() => void reloadProfile()}>{common.t('retry')}</Button>
    </Placeholder>
  ) : (
    <Skeleton rows={3} />
  );

  return (
    <Page title={useTab().title} subtitle={t('subtitle')}>
      <Stack gap="5" maxW="46rem">
        {user ? <DetailsCard user={user} /> : missing}
        <Section title={t('security')}>
          {singleSignOn && (
            <Row title={t('singleSignOn')} notes={[t('linked', { label: singleSignOn.label })]} />
          )}
          {singleSignOn?.hasPassword !== false && <PasswordRow />}
          {user && can(twoFactorApi.enrol) && <TwoFactorRow user={user} />}
          {user && <ContactRow type="EMAIL" user={user} />}
          {user && <ContactRow type="MOBILE" user={user} />}
        </Section>
        {can(pushApi.subscribe) && <PushSection />}
        {can(sessionApi.mine) && <Devices />}
      </Stack>
    </Page>
  );
}
