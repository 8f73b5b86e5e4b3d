import { Button, Flex, IconButton } from '@chakra-ui/react';
import { Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '@/i18n/messages';
import type { Fields } from '@/offline/outbox/entry';
import type { Identified } from '@/offline/overlay';
import { Muted } from '@/ui/text';
import { manageMessages } from '../messages';
import type { Records } from '../use-records';
import { disabledBy } from './row-controls';

interface Props<Form extends Fields, Row extends Form & Identified> {
  records: Records<Form, Row>;
  /** The page's own bulk actions. */
  children: ReactNode;
}

/** What can be done with the selected rows. It floats, so that ticking a box does not move them. */
export function SelectionBar<Form extends Fields, Row extends Form & Identified>({
  records,
  children,
}: Props<Form, Row>) {
  const t = useText(manageMessages);
  const { ticked, may, blocked } = records;
  if (ticked.size === 0) return null;
  return (
    <Flex
      role="group"
      aria-label={t('selection')}
      position="sticky"
      bottom="4"
      alignSelf="center"
      align="center"
      justify="center"
      wrap="wrap"
      gap="1.5"
      p="1.5"
      layerStyle="floating"
    >
      {!may.delete && <Muted px="2">{t('selected', { count: ticked.size })}</Muted>}
      {may.setStatus && (
        <>
          <Button onClick={() => records.setTickedStatus(1)}>{t('enable')}</Button>
          <Button onClick={() => records.setTickedStatus(0)}>{t('disable')}</Button>
        </>
      )}
      {children}
      {/* They wrap together, so that the cross never has a line to itself. */}
      <Flex gap="1.5">
        {may.delete && (
          <Button
            variant="subtle"
            colorPalette="danger"
            onClick={records.removeTicked}
            {...disabledBy(blocked)}
          >
            <Trash2 />
            {t('deleteSelected', { count: ticked.size })}
          </Button>
        )}
        <IconButton
          variant="ghost"
          aria-label={t('clearSelection')}
          onClick={() => records.untick([...ticked.keys()])}
        >
          <X />
        </IconButton>
      </Flex>
    </Flex>
  );
}
