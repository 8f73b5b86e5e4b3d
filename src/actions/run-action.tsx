import { useStore } from 'zustand';
import { Cancelled, SessionEnded } from '@/api/errors';
import { showWait } from '@/ui/ask';
import { notify, retract, toast } from '@/ui/toast';
import { slowMs } from '@/ui/use-is-slow';
import { type ActionOptions, createAction } from './action';
import { ActionProgress } from './action-progress';
import { actionErrorText, actionMessages } from './action-text';

type Action = ReturnType<typeof createAction>;

const LiveProgress = ({ action }: { action: Action }) => (
  <ActionProgress {...(useStore(action.store).progress ?? { step: 'waiting' })} />
);

/** Tells the user what became of a write whose answer was lost. */
export function announceOutcome(outcome: 'done' | 'notDone', name: string) {
  const { t } = actionMessages;
  for (const doubt of ['unknown', 'unknownCancelled'] as const) retract(t(doubt));
  notify(outcome === 'done' ? 'success' : 'warning', t(`${outcome}Named`, { name }));
}

/** As a toast. Cancelling what had changed nothing needs no word, and the end of a session has its own. */
export function showActionError(error: unknown) {
  if (error instanceof SessionEnded || (error instanceof Cancelled && !error.sent)) return;
  toast('error', actionErrorText(error));
}

/**
 * Runs an action that needs the server and has no form. If it takes a while, a dialog titled `name` shows its
 * progress and can cancel it. Resolves with its result, or with nothing once it has said why not.
 *
 *     await runAction(t('cleanUp'), async (options) => {
 *       await call(configApi.refresh, {}, options);
 *       toast('success', t('cleanedUp'));
 *     });
 */
export async function runAction<T>(name: string, work: (options: ActionOptions) => Promise<T>) {
  const action = createAction();
  let closeDialog: (() => void) | undefined;
  const timer = setTimeout(() => {
    closeDialog = showWait({ title: name, body: <LiveProgress action={action} /> }, action.cancel);
  }, slowMs);

  try {
    return await action.run(work);
  } catch (error) {
    showActionError(error);
    return undefined;
  } finally {
    clearTimeout(timer);
    closeDialog?.();
    void action.findOut().then((outcome) => outcome && announceOutcome(outcome, name));
  }
}
