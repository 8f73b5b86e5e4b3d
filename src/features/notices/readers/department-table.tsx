import { Button, Stack } from '@chakra-ui/react';
import { useState } from 'react';
import type { DepartmentTotals } from '#contract/notice-readers';
import type { Notice } from '#contract/notices';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { styled } from '@/ui/styled';
import { readerMessages } from './messages';
import { outstandingIn, stagesOf, states } from './states';

const atFirst = 5;

const Table = styled('table', {
  base: {
    w: 'full',
    fontVariantNumeric: 'tabular-nums',
    '& caption': { mb: '1', textAlign: 'start', fontWeight: 'medium' },
    '& :is(th, td)': { ps: '2', borderBottomWidth: '1px', textAlign: 'end', fontWeight: 'normal' },
    '& th:first-of-type': { ps: '0', textAlign: 'start' },
    '& thead th': { pb: '1', color: 'fg.muted', fontSize: 'xs' },
  },
});

interface Props {
  notice: Notice;
  departments: readonly DepartmentTotals[];
  chosen: string | undefined;
  onChoose: (deptId: string | undefined) => void;
}

/** Those with the most people outstanding come first. Pressing one narrows the list of people to it. */
export function DepartmentTable({ notice, departments, chosen, onChoose }: Props) {
  const t = useText(readerMessages);
  const format = useFormat();
  const [showsAll, setShowsAll] = useState(false);
  const { countIn: outstanding } = states[outstandingIn(notice)];
  const stages = stagesOf(notice);
  const rows = departments
    .toSorted((a, b) => outstanding(b) - outstanding(a))
    .filter(({ deptId }, at) => showsAll || at < atFirst || deptId === chosen);

  return (
    <Stack gap="1">
      <Table>
        <caption>{t('byDepartment')}</caption>
        <thead>
          <tr>
            <th scope="col">{t('department')}</th>
            {stages.map((stage) => (
              <th key={stage} scope="col">
                {t(stage)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.deptId}>
              <th scope="row">
                <Button
                  variant={row.deptId === chosen ? 'subtle' : 'ghost'}
                  color="primary.fg"
                  h="auto"
                  minH="control"
                  ms="-2"
                  px="2"
                  whiteSpace="normal"
                  overflowWrap="anywhere"
                  textAlign="start"
                  aria-pressed={row.deptId === chosen}
                  onClick={() => onChoose(row.deptId === chosen ? undefined : row.deptId)}
                >
                  {row.deptName ?? t('noDepartment')}
                </Button>
              </th>
              {stages.map((stage) => (
                <td key={stage}>{format.number(states[stage].countIn(row))}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      {rows.length < departments.length && (
        <Button variant="ghost" alignSelf="start" ms="-2" px="2" onClick={() => setShowsAll(true)}>
          {t('allDepartments', { count: departments.length })}
        </Button>
      )}
    </Stack>
  );
}
