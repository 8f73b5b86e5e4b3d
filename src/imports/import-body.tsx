import { Button, Drawer as ChakraDrawer } from '@chakra-ui/react';
import { useRef } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { styled } from '@/ui/styled';
import { ColumnList } from './column-list';
import { DefaultList } from './default-list';
import { DropZone } from './drop-zone';
import { FileOptions, TemplateOffer } from './file-options';
import { ImportReport, PlainReport } from './import-report';
import type { ImportStore } from './import-store';
import { importMessages } from './messages';
import { Preview } from './preview';
import { Notice } from './sections';
import type { Destination } from './send-file';
import { UnknownValues } from './unknown-values';
import { UpdateOption } from './update-option';

/** Side by side on a wide screen, where each scrolls by itself, so that a change and its effect are both in view. */
const Pane = styled('div', {
  base: {
    position: 'relative',
    display: 'flex',
    flexDirection: 'column',
    gap: '4',
    minW: 0,
    p: '5',
    '& > *': { flexShrink: 0 },
    '& + &': { pt: '0' },
    lg: {
      flex: '2 1 0',
      overflowY: 'auto',
      '& + &': { flex: '3 1 0', pt: '5', borderStartWidth: '1px' },
    },
  },
});

interface Props {
  store: ImportStore;
  into: Destination;
  advice: string | undefined;
}

/** The file and its columns; then its values and what they would change. */
export function ImportBody({ store, into, advice }: Props) {
  const t = useText(importMessages);
  const { list } = useFormat();
  // Not the progress, which changes many times a second.
  const { draft, preview, previewed, failure, outcome, isConfirmed } = useStore(
    store.state,
    useShallow(({ work: _work, ...rest }) => rest),
  );
  const { change, isPlain } = store;
  const fields = into.files.imported;
  const mapped = !isPlain && !outcome ? draft : undefined;

  // Named, since a column that did not matter in the last file may say in this one that someone is disabled.
  const leftOut = (preview?.columns ?? [])
    .filter(({ key, samples }) => draft?.columns[key] === null && samples.length > 0)
    .map(({ heading, letter }) => heading || t('column', { letter }));

  const body = useRef<HTMLDivElement>(null);
  function backToGuesses() {
    // The button is about to go, and the focus with it.
    body.current?.querySelector('input')?.focus();
    store.backToGuesses();
  }

  return (
    <ChakraDrawer.Body
      ref={body}
      inert={isConfirmed}
      p="0"
      gap="0"
      flexDirection={{ lg: 'row' }}
      opacity={isConfirmed ? 0.5 : undefined}
    >
      <Pane>
        <DropZone workbooksOnly={isPlain} file={draft?.file} onFiles={store.choose} />
        {!draft && <TemplateOffer into={into} hasHint={!isPlain} />}
        {mapped && (
          <FileOptions
            draft={mapped}
            preview={preview}
            isGarbled={Boolean(failure?.isOfEncoding)}
            onChange={store.reread}
          />
        )}
        {mapped?.isRecalled && (
          <Notice>
            <p>
              {t('recalled')} {leftOut.length > 0 && t('leftOut', { names: list(leftOut) })}
            </p>
            <Button onClick={backToGuesses}>{t('backToGuesses')}</Button>
          </Notice>
        )}
        {mapped && preview && preview.columns.length > 0 && (
          <ColumnList
            key={preview.columns.map(({ key }) => key).join('\n')}
            preview={preview}
            chosen={mapped.columns}
            onChange={(columns) => change({ columns })}
          />
        )}
        {outcome &&
          ('plain' in outcome ? (
            <PlainReport result={outcome.plain} />
          ) : (
            <ImportReport into={into} report={outcome.report} advice={advice} />
          ))}
      </Pane>
      {mapped && preview && (
        <Pane>
          <DefaultList
            fields={fields}
            missing={preview.missing}
            defaults={mapped.defaults}
            onChange={(defaults) => change({ defaults })}
          />
          {preview.unknown.length > 0 && (
            <UnknownValues
              fields={fields}
              unknown={preview.unknown}
              answers={mapped.values}
              onChange={(values) => change({ values })}
            />
          )}
          <Preview into={into} preview={preview} isStale={!previewed}>
            <UpdateOption
              files={into.files}
              isOn={mapped.update}
              needed={preview.needUpdate}
              onChange={(update) => change({ update })}
            />
          </Preview>
        </Pane>
      )}
    </ChakraDrawer.Body>
  );
}
