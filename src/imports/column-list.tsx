import { Box, Button, chakra, Flex } from '@chakra-ui/react';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useId, useState } from 'react';
import type { ImportColumn, ImportResult } from '#contract/sheets/import';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { searchOptions } from '@/manage/fields';
import { useIsWide } from '@/preferences/screen';
import { Picker, type PickerOption } from '@/ui/picker';
import { Muted } from '@/ui/text';
import { type Decisions, targetOf, withTarget } from './decisions';
import { importMessages } from './messages';
import { Items, Section, useFirst } from './sections';

/** No target has this id. */
const leaveOut = '-';

interface RowProps {
  column: ImportColumn;
  target: string | null | undefined;
  options: readonly PickerOption[];
  onChange: (target: string | null) => void;
}

function ColumnRow({
  column: { heading, letter, samples, question, isSecret },
  target,
  options,
  onChange,
}: RowProps) {
  const t = useText(importMessages);
  const questionId = useId();
  const name = heading || t('column', { letter });
  const isOpen = target === undefined;
  return (
    <Flex as="li" data-open={isOpen || undefined} align="center" wrap="wrap" columnGap="3" rowGap="1.5">
      <Box flex="1 1 8rem" minW="0">
        <chakra.p fontWeight="medium" color={target === null ? 'fg.muted' : undefined}>
          {name}
        </chakra.p>
        {isSecret ? <Muted>{t('secret')}</Muted> : <Muted truncate>{samples.join(' · ')}</Muted>}
      </Box>
      <Box flex="1 1 8rem" hidden={isSecret}>
        <Picker
          aria-label={t('targetOf', { letter, name })}
          aria-describedby={isOpen ? questionId : undefined}
          placeholder={t('choose')}
          options={options}
          search={searchOptions}
          value={target === undefined ? null : (target ?? leaveOut)}
          onChange={(id) => onChange(id === leaveOut ? null : id)}
        />
      </Box>
      {isOpen && (
        <Muted id={questionId} w="full" color="warning.fg">
          {question}
        </Muted>
      )}
    </Flex>
  );
}

interface Props {
  preview: ImportResult;
  chosen: Decisions['columns'];
  onChange: (chosen: Decisions['columns']) => void;
}

/** Each column with what it fills. Where it would push the preview down, it starts folded unless data is left out. */
export function ColumnList({ preview, chosen, onChange }: Props) {
  const t = useText(importMessages);
  const { list } = useFormat();
  const { columns, targets } = preview;
  const isWide = useIsWide();
  const [isUnfolded, setUnfolded] = useState(
    () =>
      isWide || columns.some(({ target, samples, question }) => question ?? (!target && samples.length > 0)),
  );

  // Those that were asked about come first, and stay there once they are answered.
  const [asked, setAsked] = useState<readonly string[]>([]);
  const newlyAsked = columns.filter(({ key, question }) => question && !asked.includes(key));
  if (newlyAsked.length > 0) setAsked([...asked, ...newlyAsked.map(({ key }) => key)]);
  const isAsked = ({ key }: ImportColumn) => asked.includes(key);
  const others = isUnfolded ? columns.filter((column) => !isAsked(column)) : [];
  const [shown, more] = useFirst([...columns.filter(isAsked), ...others], 40, 40);

  const options = [
    { value: leaveOut, label: t('leaveOut') },
    ...targets.map(({ id, label }) => ({ value: id, label })),
  ];
  const used = columns.filter((column) => targetOf(column, chosen));
  const leftOut = columns.filter((column) => column.heading && targetOf(column, chosen) === null);

  return (
    <Section
      title={t('columns')}
      action={
        <Button
          variant="ghost"
          aria-expanded={isUnfolded}
          _expanded={{ bg: 'transparent' }}
          onClick={() => setUnfolded(!isUnfolded)}
        >
          {t('columnsUsed', { used: used.length, count: columns.length })}
          {isUnfolded ? <ChevronUp /> : <ChevronDown />}
        </Button>
      }
    >
      {shown.length > 0 && (
        <Items>
          {shown.map((column) => (
            <ColumnRow
              key={column.key}
              column={column}
              target={targetOf(column, chosen)}
              options={options}
              onChange={(target) => onChange(withTarget(chosen, preview, column.key, target))}
            />
          ))}
        </Items>
      )}
      {more}
      {!isUnfolded && leftOut.length > 0 && (
        <Muted>{t('leftOut', { names: list(leftOut.map(({ heading }) => heading)) })}</Muted>
      )}
    </Section>
  );
}
