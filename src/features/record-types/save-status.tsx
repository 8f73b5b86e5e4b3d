import { Button, Flex, Stack } from '@chakra-ui/react';
import { useStore } from 'zustand';
import { ActionProgress } from '@/actions/action-progress';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { FormError } from '@/ui/field';
import { useIsSlow } from '@/ui/use-is-slow';
import { useEditor } from './editor-context';
import { editorMessages } from './editor-messages';
import type { Saving } from './saving';

/** Below the editor's title: how a save is going, or what kept it from happening. */
export function SaveStatus({ action }: Pick<Saving, 'action'>) {
  const t = useText(editorMessages);
  const { failure, mergedVersion, mistakes, isTried } = useEditor();
  const { progress } = useStore(action.store);
  const isSlow = useIsSlow(Boolean(progress));
  if (progress && isSlow)
    return (
      <Flex align="center" gap="3" py="2">
        <Stack flex="1">
          <ActionProgress {...progress} />
        </Stack>
        <Button onClick={action.cancel}>{common.t('cancel')}</Button>
      </Flex>
    );
  const wrong = isTried && mistakes.length > 0 && t('notSavedMistakes', { count: mistakes.length });
  const merged = mergedVersion !== undefined && t('merged', { version: mergedVersion });
  return <FormError>{failure ?? (wrong || merged)}</FormError>;
}
