import { Drawer as ChakraDrawer } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { logApi, type LogEntry } from '#contract/logs';
import { LoadError } from '@/actions/load-error';
import { call } from '@/api/client';
import { useFormat } from '@/i18n/format';
import { useLanguage, useText } from '@/i18n/messages';
import { Can } from '@/session/can';
import { storedQuery } from '@/sync/queries';
import { Drawer } from '@/ui/drawer';
import { FactList } from '@/ui/fact-list';
import { FormError } from '@/ui/field';
import { Skeleton } from '@/ui/placeholder';
import { styled } from '@/ui/styled';
import { messages } from './messages';

const ChangeTable = styled('table', {
  base: {
    w: 'full',
    tableLayout: 'fixed',
    '& caption': { mb: '1', textAlign: 'start', fontWeight: 'medium' },
    '& :is(th, td)': {
      py: '2',
      pe: '3',
      borderBottomWidth: '1px',
      textAlign: 'start',
      verticalAlign: 'top',
      overflowWrap: 'anywhere',
      whiteSpace: 'pre-line',
    },
    '& th': { color: 'fg.muted', fontWeight: 'normal' },
  },
});

function Changes({ id }: { id: string }) {
  const t = useText(messages);
  const language = useLanguage();
  const entry = useQuery({
    ...storedQuery(['logs', 'page', id, language], (signal) =>
      call(logApi.entry, { params: { id } }, { signal }),
    ),
    // An entry's changes stay the same, however many others arrive.
    staleTime: 'static',
  });
  const changes = entry.data?.data.changes;

  if (!changes && entry.error) {
    return <LoadError error={entry.error} retry={entry.refetch} />;
  }
  if (!changes) return <Skeleton rows={2} />;
  if (changes.length === 0) return null;
  if (entry.data?.data.isExport) {
    const facts = Object.fromEntries(changes.map(({ label, after }) => [label, after]));
    return <FactList facts={facts} labelOf={String} />;
  }
  return (
    <ChangeTable>
      <caption>{t('changes')}</caption>
      <thead>
        <tr>
          <th scope="col">{t('field')}</th>
          <th scope="col">{t('before')}</th>
          <th scope="col">{t('after')}</th>
        </tr>
      </thead>
      <tbody>
        {changes.map(({ field, label, before, after }) => (
          <tr key={`${field} ${label}`}>
            <th scope="row">{label}</th>
            <td>{before || '–'}</td>
            <td>{after || '–'}</td>
          </tr>
        ))}
      </tbody>
    </ChangeTable>
  );
}

export const browserOf = ({ browser, os }: LogEntry) => [browser, os].filter(Boolean).join(' · ');

/** With the username that tells them from namesakes. */
export function operatorOf({ operator, username }: LogEntry) {
  if (!operator) return messages.t('nobody');
  return username && username !== operator ? `${operator} (${username})` : operator;
}

/** For an entry that stands for several refusals. */
export const repeatsOf = ({ repeated }: LogEntry, format: ReturnType<typeof useFormat>) =>
  repeated &&
  messages.t('timesUntil', { times: format.number(repeated.count), time: format.instant(repeated.until) });

export function LogDetails({ entry, onClose }: { entry: LogEntry; onClose: () => void }) {
  const t = useText(messages);
  const format = useFormat();
  const facts = {
    outcome: entry.outcome && t(entry.outcome),
    createTime: format.instant(entry.createTime),
    repeated: repeatsOf(entry, format),
    madeAt: format.instant(entry.madeAt),
    operator: operatorOf(entry),
    module: entry.module,
    device: entry.device,
    carried: entry.carried && t('carriedHint'),
    ip: entry.ip,
    region: entry.region,
    browser: browserOf(entry),
    requestUri: entry.requestUri,
    executionTime: t('milliseconds', { ms: entry.executionTime }),
  };

  return (
    <Drawer title={entry.content} width="34rem" onClose={onClose}>
      <ChakraDrawer.Body tabIndex={0}>
        <FormError>{entry.reason}</FormError>
        <FactList facts={facts} labelOf={(name) => t(name)} />
        <Can perm={logApi.entry}>
          <Changes id={entry.id} />
        </Can>
      </ChakraDrawer.Body>
    </Drawer>
  );
}
