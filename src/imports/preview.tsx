import { chakra } from '@chakra-ui/react';
import { type ReactNode, useMemo, useState } from 'react';
import type { ImportResult } from '#contract/sheets/import';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { Choices } from '@/ui/choices';
import { Muted } from '@/ui/text';
import { Warning } from '@/ui/warning';
import { countsOf, type Outcome, OutcomeFilter } from './counts';
import { DownloadToFix, NewDepartments } from './import-report';
import { importMessages } from './messages';
import { RowList, useFieldLabel } from './row-list';
import { Section } from './sections';
import type { Destination } from './send-file';

/** Until the user chooses, the rows shown are the first of these that there are any of. */
const byUrgency = ['rejected', 'updated', 'added', 'unchanged'] as const;

interface Props {
  into: Destination;
  preview: ImportResult;
  /** Whether it is of the file as it was mapped before. */
  isStale: boolean;
  /** The option that stands above the counts. */
  children: ReactNode;
}

export function Preview({ into, preview, isStale, children }: Props) {
  const t = useText(importMessages);
  const { number } = useFormat();
  const labelOf = useFieldLabel(into.files.list);
  const { changedFields, undecided } = preview;
  const counts = countsOf(preview);

  const [chosen, setChosen] = useState<Outcome>();
  const outcome = chosen ?? byUrgency.find((name) => counts[name] > 0) ?? 'added';
  const [chosenField, setField] = useState('');
  const field = outcome === 'updated' && chosenField in changedFields ? chosenField : '';
  const rows = useMemo(
    () =>
      preview.rows.filter(
        (row) => row.outcome === outcome && (!field || row.changes.some((change) => change.field === field)),
      ),
    [preview, outcome, field],
  );
  const total = changedFields[field] ?? counts[outcome];

  const fieldOptions = Object.entries(changedFields).map(([id, count]) => ({
    value: id,
    label: (
      <span>
        {labelOf(id)} <chakra.span fontWeight="semibold">{number(count)}</chakra.span>
      </span>
    ),
  }));

  return (
    <Section
      title={t(isStale ? 'stalePreview' : 'preview')}
      action={counts.rejected > 0 && <DownloadToFix into={into} id={preview.id} />}
    >
      {undecided ? (
        <Warning lines={[undecided]} />
      ) : (
        <>
          {children}
          <OutcomeFilter counts={counts} value={outcome} onChange={setChosen} />
          <NewDepartments paths={preview.newDepartments} />
          {outcome === 'updated' && fieldOptions.length > 0 && (
            <Choices
              type="radio"
              label={t('changedFields')}
              options={[{ value: '', label: t('anyField') }, ...fieldOptions]}
              chosen={[field]}
              onChange={([id = '']) => setField(id)}
            />
          )}
          {total === 0 && <Muted>{t('noSuchRows')}</Muted>}
          {rows.length < total && <Muted>{t('firstRows', { shown: rows.length, total })}</Muted>}
          <RowList key={`${outcome} ${field}`} files={into.files} label={t(outcome)} rows={rows} />
        </>
      )}
    </Section>
  );
}
