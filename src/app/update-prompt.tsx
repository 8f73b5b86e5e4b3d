import { Button, chakra, Flex } from '@chakra-ui/react';
import { useStore } from 'zustand';
import { defineMessages, useText } from '@/i18n/messages';
import { activateUpdate, installation, putOffUpdate } from '@/offline/installation';
import { hasUnsaved } from '@/ui/unsaved';
import type { AppRouter } from './router';

const messages = defineMessages('update', {
  waiting: ['A new version is ready.', '新版本已就绪。'],
  active: ['A new version is ready. Finish your form, then update.', '新版本已就绪，请先完成表单再更新。'],
  update: ['Update', '更新'],
  later: ['Later', '稍后'],
});

/**
 * Once a new build has taken over, the old one's scripts are gone. A tab follows at once or, if it holds an
 * unsaved form, when it next opens a page without one.
 */
export function followUpdates(router: AppRouter) {
  function reloadIfSafe() {
    if (installation.getState().update === 'active' && !hasUnsaved()) location.reload();
  }
  installation.subscribe((now, before) => now.update !== before.update && reloadIfSafe());
  router.subscribe('onResolved', ({ pathChanged }) => pathChanged && reloadIfSafe());
}

export function UpdatePrompt() {
  const t = useText(messages);
  const { update, isPutOff } = useStore(installation);
  if (update === 'none' || isPutOff) return null;

  return (
    <Flex
      role="status"
      position="fixed"
      left="4"
      bottom="max(1rem, env(safe-area-inset-bottom))"
      zIndex="1900"
      maxW="calc(100vw - 2rem)"
      align="center"
      gap="2"
      p="2"
      ps="4"
      layerStyle="floating"
    >
      <chakra.p me="2">{t(update)}</chakra.p>
      <Button variant="ghost" onClick={putOffUpdate}>
        {t('later')}
      </Button>
      {/* Over an unsaved form, the browser asks before it reloads. */}
      <Button variant="solid" onClick={update === 'waiting' ? activateUpdate : () => location.reload()}>
        {t('update')}
      </Button>
    </Flex>
  );
}
