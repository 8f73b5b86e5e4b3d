import { Box, chakra, Flex, VisuallyHidden } from '@chakra-ui/react';
import { memo } from 'react';
import { say } from '#contract/language';
import type { List } from '#contract/records/list';
import type { ImportRow } from '#contract/sheets/import';
import type { ListFiles } from '#contract/sheets/list-files';
import { useLanguage, useText } from '@/i18n/messages';
import { styled } from '@/ui/styled';
import { Muted } from '@/ui/text';
import { importMessages } from './messages';
import { Items, useFirst } from './sections';

const Details = styled('div', {
  base: {
    display: 'flex',
    flexWrap: 'wrap',
    columnGap: '4',
    fontSize: 'sm',
    '& [data-label], & del, & i': { color: 'fg.muted' },
    '& ins': { fontWeight: 'medium', textDecoration: 'none' },
    '& [data-line]': { w: 'full' },
    '& [data-error] [data-label]': { color: 'danger.fg', fontWeight: 'medium' },
  },
});

export function useFieldLabel({ allFields }: List) {
  const language = useLanguage();
  return (id: string) => say(allFields.find((field) => field.id === id)?.label ?? { en: id }, language);
}

/** Its problems, and what it saves, field by field. Typing a default must not draw all of these again. */
const Row = memo(function Row({
  files,
  row: { row, outcome, title, values, changes, errors },
}: {
  files: ListFiles;
  row: ImportRow;
}) {
  const t = useText(importMessages);
  const labelOf = useFieldLabel(files.list);
  const key = values[files.key.id];
  // Those of a new record that its first line has not said.
  const listed = changes.filter(
    ({ field, after }) =>
      outcome !== 'added' || !(field === files.list.titleField || (field === files.key.id && after === key)),
  );
  const label = (field: string) => <span data-label>{t('labelled', { label: labelOf(field) })}</span>;
  const empty = <i>{t('empty')}</i>;

  return (
    <Flex as="li" gap="3" align="baseline">
      <chakra.span minW="6" flexShrink="0" color="fg.muted" fontSize="sm">
        <VisuallyHidden>{t('row')} </VisuallyHidden>
        {row}
      </chakra.span>
      <Box minW="0" flex="1">
        <chakra.p fontWeight="medium">
          {title}{' '}
          {key !== title && (
            <Muted as="span" fontWeight="normal">
              {key}
            </Muted>
          )}
        </chakra.p>
        <Details>
          {errors.map(({ field, message }, at) => (
            <p key={at} data-line data-error>
              {field && label(field)}
              {message}
            </p>
          ))}
          {listed.map(({ field, before, after }) =>
            outcome === 'added' ? (
              <p key={field}>
                {label(field)}
                {after}
              </p>
            ) : (
              <p key={field} data-line>
                {label(field)}
                {before ? <del>{before}</del> : empty} → {after ? <ins>{after}</ins> : empty}
              </p>
            ),
          )}
        </Details>
      </Box>
    </Flex>
  );
});

export function RowList({
  files,
  label,
  rows,
}: {
  files: ListFiles;
  label: string;
  rows: readonly ImportRow[];
}) {
  const [shown, more] = useFirst(rows, 20, 100);
  if (rows.length === 0) return null;
  return (
    <>
      <Items aria-label={label} position="relative">
        {shown.map((row) => (
          <Row key={row.row} files={files} row={row} />
        ))}
      </Items>
      {more}
    </>
  );
}
