import { Box, chakra, Grid } from '@chakra-ui/react';
import type { Reader } from '#contract/fields/kind';
import type { Field } from '#contract/fields/kinds';
import { emptyOf, isAsked, isEmpty } from '#contract/fields/values';
import { say } from '#contract/language';
import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { controlsOf } from '@/fields/kinds';
import { useText } from '@/i18n/messages';
import { manageMessages } from '@/manage/messages';
import { drawCell } from '@/records/cells';
import { withCodedCell } from '@/records/coded-cells';
import { sectionsOf } from '@/records/sections';
import { Muted } from '@/ui/text';
import { messages } from './messages';
import { Panel } from './panel';
import { isFilledIn } from './use-record-rights';

interface Props {
  row: RecordRow;
  reader: Reader;
}

function Value({ typeKey, field, row, reader }: Props & { typeKey: string; field: Field }) {
  const t = useText(manageMessages);
  const value = row[field.id] ?? emptyOf(field);
  const { Detail } = controlsOf(field);
  const isWide = !isEmpty(value) && Detail;
  const drawn = Detail ? <Detail field={field} value={value} row={row} /> : drawCell(field, value, reader);
  return (
    <Box gridColumn={isWide ? '1 / -1' : undefined} minW="0" breakInside="avoid">
      <Muted as="dt">{say(field.label, reader.language)}</Muted>
      <chakra.dd mt="0.5" whiteSpace="pre-wrap" overflowWrap="anywhere">
        {isEmpty(value) ? (
          <chakra.span color="fg.muted">{t('empty')}</chakra.span>
        ) : (
          withCodedCell(typeKey, field.id, row, drawn)
        )}
      </chakra.dd>
    </Box>
  );
}

/** A record's fields by section. One that its form would not ask for is left out, unless it holds something. */
export function RecordValues({ type, row, reader }: Props & { type: RecordType }) {
  const t = useText(messages);
  const isShown = (field: Field) =>
    field.id !== type.titleField && (isAsked(field, row) || isFilledIn(row[field.id]));
  return sectionsOf(type, isShown).map(({ section, fields }) => (
    <Panel key={section?.id ?? ''} title={section ? say(section.label, reader.language) : t('details')}>
      <Grid as="dl" templateColumns="repeat(auto-fill, minmax(8.5rem, 1fr))" gap="4">
        {fields.map((field) => (
          <Value typeKey={type.key} key={field.id} field={field} row={row} reader={reader} />
        ))}
      </Grid>
    </Panel>
  ));
}
