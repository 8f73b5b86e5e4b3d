import { Flex } from '@chakra-ui/react';
import type { Concern, ManagedDevice } from '#contract/devices';
import { useText } from '@/i18n/messages';
import { Tag } from '@/ui/tag';
import { messages } from './messages';

/** With these, work has not reached the server, or may not have. */
const grave = new Set<Concern>(['old-unsent', 'parked', 'silent', 'lost']);

/** Why a device needs attention, or else its state. */
export function StatusTags({ device: { concerns, state } }: { device: ManagedDevice }) {
  const t = useText(messages);
  if (concerns.length === 0)
    return state === 'active' ? <Tag tone="success">{t('fine')}</Tag> : <Tag tone="info">{t(state)}</Tag>;
  return (
    <Flex gap="1" wrap="wrap">
      {concerns.map((concern) => (
        <Tag key={concern} tone={grave.has(concern) ? 'danger' : 'warning'}>
          {t(`concern ${concern}`)}
        </Tag>
      ))}
    </Flex>
  );
}
