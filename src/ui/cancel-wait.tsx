import { Button } from '@chakra-ui/react';
import type { MouseEvent } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { useIsSlow } from './use-is-slow';

interface Props {
  waiting: boolean;
  label?: string;
  onCancel: () => void;
}

/** Appears once a wait has taken a while. Put it right after the button that began the wait, which gets the focus back. */
export function CancelWait({ waiting, label, onCancel }: Props) {
  const t = useText(common);
  function press({ currentTarget: { previousElementSibling: starter } }: MouseEvent) {
    if (starter instanceof HTMLElement) starter.focus();
    onCancel();
  }
  return useIsSlow(waiting) && <Button onClick={press}>{label ?? t('cancel')}</Button>;
}
