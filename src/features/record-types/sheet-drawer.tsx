import { Box, Button, chakra, Drawer as ChakraDrawer, Flex, Stack } from '@chakra-ui/react';
import { useState } from 'react';
import { type Encoding, encodings, uploadTooLarge } from '#contract/files';
import { say } from '#contract/language';
import { limits } from '#contract/limits';
import { designerApi, type ReadSheet, type SheetColumn } from '#contract/type-designer';
import { errorText } from '@/actions/error-text';
import { runAction } from '@/actions/run-action';
import { call } from '@/api/client';
import { ApiError } from '@/api/errors';
import { common } from '@/i18n/common';
import { currentLanguage, useText } from '@/i18n/messages';
import { DropZone } from '@/imports/drop-zone';
import { copyOf, packFileOf, unpackFileOf, type WithKeptFile } from '@/imports/kept-file';
import { importMessages } from '@/imports/messages';
import { Drawer } from '@/ui/drawer';
import { FormError } from '@/ui/field';
import { useKeep, useRestored } from '@/ui/kept-state';
import { Muted } from '@/ui/text';
import { Warning } from '@/ui/warning';
import type { Kind } from './changes';
import type { Start } from './editor';
import { typeOfSheet } from './from-sheet';
import { Columns } from './inputs';
import { kindMessages, kinds } from './kinds';
import { SelectInput, SelectSetting } from './selects';
import { startMessages } from './start-messages';

interface Request {
  file: File;
  encoding: Encoding;
  sheet?: string;
  headerRow?: number;
}

interface Reading {
  request: Request;
  answer?: ReadSheet;
  failure?: string;
}

interface KeptReading extends Omit<Reading, 'request'> {
  request: WithKeptFile<Request>;
  corrected: [string, Kind | null][];
}

/** No cell holds a file, and a link needs a target, which the editor asks for. */
const offeredKinds = kinds.filter((kind) => !['photos', 'files', 'signature', 'link'].includes(kind));

/** Chooses a spreadsheet, and the kind of field for each of its columns. */
export function SheetDrawer({ onStart, onClose }: { onStart: (start: Start) => void; onClose: () => void }) {
  const t = useText(startMessages);
  const kindName = useText(kindMessages);
  const before = useRestored<KeptReading>('sheet');
  const [reading, setReading] = useState(
    (): Reading | undefined => before && { ...before, request: unpackFileOf(before.request) },
  );
  /** By a column's key, its corrected kind. Null leaves it out. */
  const [corrected, setCorrected] = useState<ReadonlyMap<string, Kind | null>>(new Map(before?.corrected));
  useKeep('sheet', (): KeptReading | undefined => {
    const packed = packFileOf(reading?.request);
    return packed && { ...reading, request: packed, corrected: [...corrected] };
  });
  const { request, answer, failure } = reading ?? {};
  const kindOf = ({ key, kind }: SheetColumn) => (corrected.has(key) ? corrected.get(key) : kind);
  const kept = answer?.columns.flatMap((column) => {
    const kind = kindOf(column);
    return kind ? { column, kind } : [];
  });

  async function read(asked: Request) {
    const { file, encoding, ...mapping } = asked;
    if (file.size > limits.uploadBytes)
      return setReading({ request: asked, failure: say(uploadTooLarge, currentLanguage()) });
    await runAction(t('readingFile'), async (options) => {
      const next = { ...asked, file: await copyOf(file) };
      try {
        setReading({
          request: next,
          answer: await call(
            designerApi.columns,
            { file, query: { encoding }, fields: { mapping } },
            options,
          ),
        });
        setCorrected(new Map());
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        const failure =
          'encoding' in error.fields
            ? importMessages.t('chooseEncoding', { encoding: encodings[encoding] })
            : errorText(error);
        setReading({ request: next, failure });
      }
    });
  }

  function start() {
    if (!request || !answer || !kept) return;
    const { definition, columns } = typeOfSheet(request.file.name, kept);
    onStart({ definition, source: { ...request, sheet: answer, columns } });
  }

  const isTooWide = (kept?.length ?? 0) > limits.fieldsOfType;
  return (
    <Drawer title={t('fromSheet')} width="40rem" onClose={onClose}>
      <ChakraDrawer.Body>
        <DropZone
          file={request?.file}
          workbooksOnly={false}
          onFiles={([file]) => file && void read({ file, encoding: 'utf-8' })}
        />
        <FormError>{failure}</FormError>
        {request && (
          <Columns>
            {!/\.xlsx$/i.test(request.file.name) && (
              <SelectSetting
                label={t('encoding')}
                options={Object.entries(encodings) as [Encoding, string][]}
                value={request.encoding}
                onChange={(encoding = 'utf-8') => void read({ file: request.file, encoding })}
              />
            )}
            {answer && answer.sheets.length > 1 && (
              <SelectSetting
                label={t('sheet')}
                options={answer.sheets.map(({ name }) => [name, name])}
                value={answer.sheet ?? undefined}
                onChange={(sheet) => void read({ ...request, sheet, headerRow: undefined })}
              />
            )}
            {answer && answer.topRows.length > 1 && (
              <SelectSetting
                label={t('headerRow')}
                options={answer.topRows.map(({ row, text }) => [row, `${row}: ${text}`])}
                value={answer.headerRow}
                onChange={(headerRow) => void read({ ...request, headerRow })}
              />
            )}
          </Columns>
        )}
        {answer && answer.columns.length > 0 && (
          <Stack as="ul" aria-label={t('columns')} gap="0">
            {answer.columns.map((column) => (
              <Flex as="li" key={column.key} align="center" gap="3" py="2" borderTopWidth="1px">
                <Box flex="1" minW="0">
                  <chakra.p fontWeight="medium" overflowWrap="anywhere">
                    {column.heading || column.letter}
                  </chakra.p>
                  <Muted truncate>{column.samples.join(' · ')}</Muted>
                </Box>
                <Box w="9.5rem" flexShrink="0">
                  <SelectInput<Kind | null>
                    name={t('kindOf', { name: column.heading || column.letter })}
                    options={[
                      ...offeredKinds.map((kind) => [kind, kindName(kind)] as const),
                      [null, t('leaveOut')],
                    ]}
                    value={kindOf(column)}
                    onChange={(kind = null) => setCorrected(new Map(corrected).set(column.key, kind))}
                  />
                </Box>
              </Flex>
            ))}
          </Stack>
        )}
        <Warning lines={answer?.secretColumns.map((name) => t('secretColumn', { name })) ?? []} />
        <FormError>{isTooWide && t('mostFields', { most: limits.fieldsOfType })}</FormError>
      </ChakraDrawer.Body>
      <ChakraDrawer.Footer alignItems="center">
        <Muted flex="1">{answer?.sheet !== null && answer && t('rowCount', { count: answer.rows })}</Muted>
        <Button onClick={onClose}>{common.t('cancel')}</Button>
        <Button variant="solid" disabled={!kept?.length || isTooWide} onClick={start}>
          {t('continue')}
        </Button>
      </ChakraDrawer.Footer>
    </Drawer>
  );
}
