import { Button, Drawer as ChakraDrawer, VisuallyHidden } from '@chakra-ui/react';
import { KeyRound } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { ImportResult } from '#contract/sheets/import';
import { ActionProgress } from '@/actions/action-progress';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { disabledBy } from '@/manage/table/row-controls';
import { useIsOffline } from '@/offline/react';
import { ask } from '@/ui/ask';
import { Drawer } from '@/ui/drawer';
import { FormError } from '@/ui/field';
import { Progress } from '@/ui/progress';
import { Muted } from '@/ui/text';
import { DropZone } from './drop-zone';
import { ImportReport, PlainReport } from './import-report';
import { importMessages } from './messages';
import { RosterOptions } from './roster-options';
import { rowsDone } from './send-roster';
import { type Stage, useImport } from './use-import';

function StageView({ stage, onRetry }: { stage: Stage; onRetry: (() => void) | undefined }) {
  const t = useText(importMessages);
  if (stage.name === 'choosing') {
    return (
      <>
        <FormError>{stage.error}</FormError>
        {stage.error && onRetry && (
          <Button alignSelf="start" onClick={onRetry}>
            {t('checkAgain')}
          </Button>
        )}
      </>
    );
  }
  if ('result' in stage) return <PlainReport result={stage.result} />;
  if ('report' in stage) return <ImportReport report={stage.report} preview={stage.name === 'preview'} />;

  const { upload, progress } = stage;
  if (upload?.step === 'sending') return <ActionProgress {...upload} />;
  if (!progress?.total) return <Progress label={t('reading')} />;
  const [done, total] = [rowsDone(progress), progress.total];
  return <Progress label={t(stage.name, { done, total })} share={done / total} />;
}

interface Props {
  /** For new users whose row names no department. */
  deptId: string | undefined;
  onIssuePasswords: ((people: NonNullable<ImportResult['newUsers']>) => void) | undefined;
  onClose: () => void;
}

export function ImportDrawer({ deptId, onIssuePasswords, onClose }: Props) {
  const t = useText(importMessages);
  const needsConnection = useIsOffline() && common.t('needsConnection');
  const { isPlain, roster, stage, newUsers, choose, change, confirm, cancel } = useImport(deptId);

  const saving = stage.name === 'saving';
  // Once the server counts rows, it goes on whatever happens here.
  const canCancel = stage.name === 'checking' || (stage.name === 'saving' && !stage.progress);
  const ended = stage.name === 'done' || stage.name === 'plain';
  const toSave = stage.name === 'preview' ? stage.report.added + stage.report.updated : 0;

  // The button that had the focus is disabled from here on.
  const closeButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (saving) closeButton.current?.focus();
  }, [saving]);

  async function close() {
    const answers = [{ value: 'close', label: common.t('close') }];
    if (!saving || (await ask({ title: t('closeTitle'), body: t('closeBody'), answers }))) onClose();
  }

  function issuePasswords() {
    onClose();
    onIssuePasswords?.(newUsers);
  }

  return (
    <Drawer title={t('title')} width="56rem" onClose={() => void close()}>
      {/* A file dropped beside the zone would replace the console in its window. */}
      <ChakraDrawer.Body
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => event.preventDefault()}
      >
        {!saving && <DropZone workbooksOnly={isPlain} file={roster.file} onFiles={choose} />}
        {!saving && !ended && <RosterOptions isPlain={isPlain} roster={roster} onChange={change} />}
        <StageView stage={stage} onRetry={!isPlain && roster.file ? () => change({}) : undefined} />
        <VisuallyHidden role="status">
          {ended ? t('ended') : stage.name === 'preview' && t('previewReady')}
        </VisuallyHidden>
      </ChakraDrawer.Body>
      <ChakraDrawer.Footer alignItems="center" flexWrap="wrap">
        {needsConnection && <Muted me="auto">{needsConnection}</Muted>}
        <Button ref={closeButton} onClick={canCancel ? cancel : () => void close()}>
          {common.t((saving && !canCancel) || ended ? 'close' : 'cancel')}
        </Button>
        {!ended && (
          <Button
            variant="solid"
            disabled={isPlain ? saving || !roster.file : toSave === 0}
            onClick={confirm}
            {...disabledBy(needsConnection)}
          >
            {toSave > 0 ? t('confirm', { count: toSave }) : t('send')}
          </Button>
        )}
        {onIssuePasswords && !saving && newUsers.length > 0 && (
          <Button
            variant={ended ? 'solid' : 'outline'}
            onClick={issuePasswords}
            {...disabledBy(needsConnection)}
          >
            <KeyRound />
            {t('issuePasswords')}
          </Button>
        )}
      </ChakraDrawer.Footer>
    </Drawer>
  );
}
