import { useQuery } from '@tanstack/react-query';
import { sessionApi } from '#contract/sessions';
import { errorText } from '@/actions/error-text';
import { call } from '@/api/client';
import { confirmEnd, useSessionWords } from '@/features/sessions/queries';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { storedQuery } from '@/sync/queries';
import { Skeleton } from '@/ui/placeholder';
import { Tag } from '@/ui/tag';
import { Muted } from '@/ui/text';
import { messages } from './messages';
import { OnlineButton, Row, Section } from './section';

const devicesQuery = storedQuery(['sessions', 'mine'], (signal) => call(sessionApi.mine, {}, { signal }));

export function Devices() {
  const t = useText(messages);
  const format = useFormat();
  const { deviceName, thisDevice } = useSessionWords();
  const { data: read, error } = useQuery(devicesQuery);

  return (
    <Section title={t('devices')}>
      {!read && (error ? <Muted py="3">{errorText(error)}</Muted> : <Skeleton rows={1} />)}
      {read?.data.map((session) => {
        const device = deviceName(session);
        const seen = format.moment(Date.parse(session.lastSeenAt));
        const note = t('deviceNote', { seen, since: format.date(session.createTime), ip: session.ip });
        return (
          <Row
            key={session.id}
            title={device}
            tag={session.current && <Tag tone="primary">{thisDevice}</Tag>}
            notes={[note]}
          >
            {!session.current && (
              <OnlineButton
                aria-label={t('signOutNamed', { device })}
                onClick={() => void confirmEnd(session, t('signOutTitle', { device }), t('signOut'))}
              >
                {t('signOut')}
              </OnlineButton>
            )}
          </Row>
        );
      })}
    </Section>
  );
}
