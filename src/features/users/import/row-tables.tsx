import { Button, chakra } from '@chakra-ui/react';
import { type ReactNode, useState } from 'react';
import type { ImportRow } from '#contract/sheets/import';
import { userFiles } from '#contract/user-files';
import { useText } from '@/i18n/messages';
import { styled } from '@/ui/styled';
import { Tag } from '@/ui/tag';
import { Muted } from '@/ui/text';
import { messages } from '../messages';
import { importMessages } from './messages';

const Frame = styled('div', {
  base: {
    overflowX: 'auto',
    borderWidth: '1px',
    borderRadius: 'md',
    fontSize: 'sm',
    '& table': { w: 'full' },
    '& th, & td': { px: '2.5', py: '2', textAlign: 'start', verticalAlign: 'baseline' },
    '& th': { bg: 'bg.subtle', color: 'fg.muted', fontWeight: 'medium', whiteSpace: 'nowrap' },
    '& td': { borderTopWidth: '1px' },
    '& [data-number]': { w: '1px', color: 'fg.muted', whiteSpace: 'nowrap' },
  },
});

interface TableProps<Row> {
  label: string;
  headers: readonly string[];
  rows: readonly Row[];
  shownAtFirst: number;
  cellsOf: (row: Row) => ReactNode;
}

const shownMore = 200;

export function RowTable<Row>({ label, headers, rows, shownAtFirst, cellsOf }: TableProps<Row>) {
  const t = useText(importMessages);
  const [shown, setShown] = useState(shownAtFirst);
  return (
    <>
      {/* It may scroll sideways, so the keyboard must reach it. */}
      <Frame role="group" aria-label={label} tabIndex={0}>
        <table aria-label={label}>
          <thead>
            <tr>
              {headers.map((header) => (
                <th key={header} scope="col">
                  {header}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, shown).map((row, at) => (
              <tr key={at}>{cellsOf(row)}</tr>
            ))}
          </tbody>
        </table>
      </Frame>
      {rows.length > shown && (
        <Button variant="ghost" alignSelf="center" onClick={() => setShown(shown + shownMore)}>
          {t('showMore', { count: rows.length - shown })}
        </Button>
      )}
    </>
  );
}

export function BadRows({ rows }: { rows: readonly ImportRow[] }) {
  const t = useText(importMessages);
  const fieldName = useText(messages);
  return (
    <RowTable
      label={t('rejected')}
      headers={[t('row'), fieldName('user'), t('problem')]}
      rows={rows}
      shownAtFirst={20}
      cellsOf={({ row, values, errors }) => (
        <>
          <td data-number>{row}</td>
          <chakra.td w="28%" overflowWrap="anywhere">
            {values.nickname}
            <Muted>{values.username}</Muted>
          </chakra.td>
          <chakra.td overflowWrap="anywhere">
            {errors.map(({ field, message }) => (
              <p key={field ?? ''}>
                {field && (
                  <chakra.span color="danger.fg" fontWeight="medium">
                    {t('labelled', { label: fieldName(field as 'username') })}
                  </chakra.span>
                )}
                {message}
              </p>
            ))}
          </chakra.td>
        </>
      )}
    />
  );
}

export const tones = { added: 'success', updated: 'primary', unchanged: 'info', rejected: 'danger' } as const;

/** The cells as they were read, for seeing that the file is understood. */
export function GoodRows({ label, rows }: { label: string; rows: readonly ImportRow[] }) {
  const t = useText(importMessages);
  const fieldName = useText(messages);
  const fields = userFiles.imported
    .map(({ id }) => id)
    .filter((field) => rows[0]?.values[field] !== undefined);
  return (
    <RowTable
      label={label}
      headers={[t('row'), t('result'), ...fields.map((field) => fieldName(field as 'username'))]}
      rows={rows}
      shownAtFirst={10}
      cellsOf={({ row, outcome, values }) => (
        <>
          <td data-number>{row}</td>
          <td>
            <Tag tone={tones[outcome]}>{t(outcome)}</Tag>
          </td>
          {fields.map((field) => (
            <chakra.td key={field} whiteSpace="nowrap">
              {values[field]}
            </chakra.td>
          ))}
        </>
      )}
    />
  );
}
