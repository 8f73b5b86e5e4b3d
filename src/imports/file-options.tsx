import { chakra, Flex } from '@chakra-ui/react';
import { type Encoding, encodings } from '#contract/files';
import type { ImportResult } from '#contract/sheets/import';
import { DownloadButton } from '@/actions/download-button';
import { client } from '@/api/client';
import { useText } from '@/i18n/messages';
import { searchOptions } from '@/manage/fields';
import { Choices } from '@/ui/choices';
import { Field, FormError } from '@/ui/field';
import { Picker } from '@/ui/picker';
import { Muted } from '@/ui/text';
import type { Draft } from './draft';
import type { ImportStore } from './import-store';
import { importMessages } from './messages';
import type { Destination } from './send-file';

export function TemplateOffer({ into: { files, params }, hasHint }: { into: Destination; hasHint: boolean }) {
  const t = useText(importMessages);
  return (
    <Flex align="center" gap="3" wrap="wrap">
      <DownloadButton
        label={t('template')}
        fetch={(options) => client.download(files.api.template, { params }, options)}
      />
      {hasHint && <Muted>{t('templateHint')}</Muted>}
    </Flex>
  );
}

interface Props {
  draft: Draft;
  preview: ImportResult | undefined;
  /** Whether the file could not be read in its encoding. */
  isGarbled: boolean;
  onChange: ImportStore['reread'];
}

const encodingOptions = Object.entries(encodings).map(([value, label]) => ({ value, label }));

/** How the file is read: its encoding or its sheet, and the row that has its headings. */
export function FileOptions({ draft, preview, isGarbled, onChange }: Props) {
  const t = useText(importMessages);
  const { sheets = [], topRows = [] } = preview ?? {};
  const sheet = draft.sheet ?? preview?.sheet ?? null;
  const hasEncoding = isGarbled || draft.encoding !== 'utf-8' || !/\.xlsx?$/i.test(draft.file.name);

  return (
    <>
      <FormError>{isGarbled && t('chooseEncoding', { encoding: encodings[draft.encoding] })}</FormError>
      {sheets.length > 1 && (
        <Choices
          type="radio"
          label={t('sheet')}
          options={sheets.map(({ name, rows }) => ({
            value: name,
            label: (
              <span>
                {name} <Muted as="span">{t('rows', { count: rows })}</Muted>
              </span>
            ),
          }))}
          chosen={sheet === null ? [] : [sheet]}
          onChange={([chosen]) => onChange({ sheet: chosen, headerRow: undefined })}
        />
      )}
      <Flex gap="3" wrap="wrap" _empty={{ display: 'none' }}>
        {hasEncoding && (
          <chakra.div flex="1 1 10rem">
            <Field label={t('encoding')}>
              <Picker
                options={encodingOptions}
                search={searchOptions}
                value={draft.encoding}
                onChange={(encoding) => onChange({ encoding: encoding as Encoding })}
              />
            </Field>
          </chakra.div>
        )}
        {preview && topRows.length > 0 && (
          <chakra.div flex="2 1 14rem">
            <Field label={t('headerRow')}>
              <Picker
                options={topRows.map(({ row, text }) => ({
                  value: String(row),
                  label: t('numbered', { row, text }),
                }))}
                search={searchOptions}
                value={String(draft.headerRow ?? preview.headerRow)}
                onChange={(row) => onChange({ headerRow: Number(row) })}
              />
            </Field>
          </chakra.div>
        )}
      </Flex>
    </>
  );
}
