import { Box, Button, Drawer as ChakraDrawer, VisuallyHidden } from '@chakra-ui/react';
import { type MouseEvent, type ReactNode, useEffect, useRef } from 'react';
import { useStore } from 'zustand';
import { ActionProgress } from '@/actions/action-progress';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { disabledBy } from '@/manage/table/row-controls';
import { useIsOffline } from '@/offline/react';
import { FormError } from '@/ui/field';
import { Progress } from '@/ui/progress';
import { Muted } from '@/ui/text';
import type { ImportState, ImportStore } from './import-store';
import { importMessages } from './messages';
import { rowsDone } from './send-file';

const doublePressMs = 500;

function WorkProgress({ name, upload, progress }: NonNullable<ImportState['work']>) {
  const t = useText(importMessages);
  if (upload?.step === 'sending') return <ActionProgress {...upload} />;
  if (!progress?.total) return <Progress label={t('reading')} />;
  const [done, total] = [rowsDone(progress), progress.total];
  return <Progress label={t(name, { done, total })} share={done / total} />;
}

/** Why Import is disabled, or what it will leave out. */
function useStatus({ preview, previewed, failure }: ImportState) {
  const t = useText(importMessages);
  if (useIsOffline()) return common.t('needsConnection');
  if (!preview || failure) return undefined;
  if (!previewed) return t('wrongValue');
  if (preview.undecided) return t('undecided');
  const { added, updated, invalidCount } = preview;
  if (added + updated === 0) return t(invalidCount > 0 ? 'noGoodRows' : 'nothingToSave');
  return invalidCount > 0 ? t('leavesOut', { count: invalidCount }) : undefined;
}

interface Props {
  store: ImportStore;
  advice: string | undefined;
  next: ((isLast: boolean) => ReactNode) | undefined;
  onClose: () => void;
}

/** Always in view, however far the rest is scrolled: how the work is going, what went wrong, and the buttons. */
export function ImportFooter({ store, advice, next, onClose }: Props) {
  const t = useText(importMessages);
  const state = useStore(store.state);
  const { draft, preview, previewed, work, outcome, isConfirmed, isOvertaken } = state;
  // That one stands beside the choice of encoding.
  const failure = state.failure?.isOfEncoding ? undefined : state.failure;
  const status = useStatus(state);
  const needsConnection = useIsOffline() && common.t('needsConnection');

  const isSaving = work?.name === 'saving';
  // Once the server counts rows, it goes on whatever happens here.
  const canCancel = work && !(isSaving && work.progress);
  const toSave = preview && previewed && !work ? preview.added + preview.updated : 0;

  // The button that had the focus is disabled, or gone, from here on.
  const closeButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isConfirmed) closeButton.current?.focus();
  }, [isConfirmed]);

  // Cancel takes the focus of Import, and may slide under the pointer. A double press must not reach it.
  const confirmedAt = useRef(-Infinity);
  function confirm({ detail }: MouseEvent) {
    // Nor may it confirm a preview that has only just taken the place of the one that was read.
    if (detail > 1) return;
    confirmedAt.current = performance.now();
    store.confirm();
  }
  function leave() {
    if (performance.now() - confirmedAt.current < doublePressMs) return;
    if (canCancel) store.cancel();
    else onClose();
  }

  function checkAgain() {
    closeButton.current?.focus();
    store.checkAgain();
  }

  return (
    <ChakraDrawer.Footer alignItems="center" flexWrap="wrap">
      <Box flex="1 1 22rem" _empty={{ display: 'none' }}>
        {work && <WorkProgress {...work} />}
        {failure && (
          <FormError>
            {failure.text} {failure.mayHaveSaved && advice}
          </FormError>
        )}
        {isOvertaken && <FormError>{t('overtaken')}</FormError>}
        {!work && status && <Muted>{status}</Muted>}
      </Box>
      <VisuallyHidden role="status">
        {outcome ? t('ended') : previewed && [t('previewReady'), status].join(' ')}
      </VisuallyHidden>
      {failure && draft && !store.isPlain && <Button onClick={checkAgain}>{t('checkAgain')}</Button>}
      <Button ref={closeButton} onClick={leave}>
        {common.t((isSaving && !canCancel) || outcome ? 'close' : 'cancel')}
      </Button>
      {!outcome && (
        <Button
          variant="solid"
          disabled={store.isPlain ? Boolean(work) || !draft : toSave === 0}
          onClick={confirm}
          {...disabledBy(needsConnection)}
        >
          {toSave > 0 ? t('confirm', { count: toSave }) : t('send')}
        </Button>
      )}
      {!isConfirmed && next?.(Boolean(outcome))}
    </ChakraDrawer.Footer>
  );
}
