import { Button, Dialog, Portal } from '@chakra-ui/react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import type { Asked } from './ask';

/** Shows what `ask` asks. */
export function QuestionDialog({ title, body, dismiss, answers, settle }: Asked) {
  const t = useText(common);
  return (
    <Dialog.Root open role="alertdialog" onOpenChange={() => settle()}>
      <Portal>
        <Dialog.Backdrop />
        <Dialog.Positioner>
          <Dialog.Content>
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Description>{body}</Dialog.Description>
            <Dialog.Footer>
              <Button onClick={() => settle()}>{dismiss ?? t('cancel')}</Button>
              {answers.map(({ value, label, danger }, at) => (
                <Button
                  key={value}
                  variant={at === answers.length - 1 ? 'solid' : 'subtle'}
                  colorPalette={danger ? 'danger' : 'primary'}
                  onClick={() => settle(value)}
                >
                  {label}
                </Button>
              ))}
            </Dialog.Footer>
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}
