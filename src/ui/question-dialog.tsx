import { Button, Dialog, Portal } from '@chakra-ui/react';
import { useEffect } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { dismissQuestion, useQuestion } from './ask';

/** Shows what `ask` asks. */
export function QuestionDialog() {
  const t = useText(common);
  const question = useQuestion();
  useEffect(() => dismissQuestion, []);
  if (!question) return null;

  const { title, body, dismiss, answers, settle } = question;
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
