import { Box, Button, chakra, Flex } from '@chakra-ui/react';
import { useState } from 'react';
import type { Field } from '#contract/fields/kinds';
import { say } from '#contract/language';
import { limits } from '#contract/limits';
import type { Answer, UnknownValue } from '#contract/sheets/import';
import { rootId } from '#contract/tree';
import { useParentChoices } from '@/fields/department-picker';
import { useLanguage, useText } from '@/i18n/messages';
import { searchOptions } from '@/manage/fields';
import { Field as Labelled } from '@/ui/field';
import { Picker } from '@/ui/picker';
import { Muted } from '@/ui/text';
import { isAnswered, subjectOf } from './decisions';
import { importMessages } from './messages';
import { Items, Notice, Section, useFirst } from './sections';
import { ValueInput } from './value-input';

function ParentPicker({
  label,
  ...picker
}: {
  label: string;
  value: string;
  onChange: (id: string) => void;
}) {
  return (
    <Labelled label={label}>
      <Picker {...picker} options={useParentChoices()} search={searchOptions} />
    </Labelled>
  );
}

type Action = 'replace' | 'leaveEmpty' | 'create';

function actionOf({ to, createUnder }: Answer): Action {
  if (createUnder !== undefined) return 'create';
  return to === null ? 'leaveEmpty' : 'replace';
}

interface RowProps {
  unknown: UnknownValue;
  field: Field;
  answer: Answer | undefined;
  /** Where a new department goes at first. */
  parentId: string;
  onAnswer: (answer: Pick<Answer, 'to' | 'createUnder'> | undefined) => void;
}

function UnknownRow({ unknown, field, answer, parentId, onAnswer }: RowProps) {
  const t = useText(importMessages);
  const { text, rows, message, canCreate } = unknown;
  const label = say(field.label, useLanguage());
  const action = answer && actionOf(answer);
  const starts = {
    replace: {},
    leaveEmpty: { to: null },
    ...(canCreate && { create: { createUnder: parentId } }),
  };
  const isOpen = !answer || !isAnswered(answer);

  return (
    <Flex as="li" data-open={isOpen || undefined} align="center" wrap="wrap" columnGap="3" rowGap="2">
      <Box flex="2 1 12rem">
        <chakra.p fontWeight="medium">{t('unknownRows', { text, count: rows })}</chakra.p>
        <Muted>{t('labelled', { label }) + message}</Muted>
      </Box>
      <Box flex="1 1 11rem">
        <Picker
          aria-label={t('actionFor', { text })}
          placeholder={t('choose')}
          options={Object.keys(starts).map((value) => ({ value, label: t(value as Action) }))}
          search={searchOptions}
          value={action ?? null}
          onChange={(picked) => onAnswer(starts[picked as Action])}
          onClear={() => onAnswer(undefined)}
        />
      </Box>
      <Box w="full" _empty={{ display: 'none' }}>
        {action === 'replace' && (
          <ValueInput
            field={field}
            label={t('replaceWith', { text })}
            value={answer?.to}
            // An emptied input gives null, which would mean "leave empty".
            onChange={(to) => onAnswer({ to: to ?? undefined })}
          />
        )}
        {answer?.createUnder !== undefined && (
          <ParentPicker
            label={t('createUnder', { text })}
            value={answer.createUnder}
            onChange={(createUnder) => onAnswer({ createUnder })}
          />
        )}
      </Box>
    </Flex>
  );
}

interface Props {
  fields: readonly Field[];
  unknown: readonly UnknownValue[];
  answers: readonly Answer[];
  onChange: (answers: Answer[]) => void;
}

/** The texts that name nothing known, each once, with what is to become of them. */
export function UnknownValues({ fields, unknown, answers, onChange }: Props) {
  const t = useText(importMessages);
  const [shown, more] = useFirst(unknown, 5, 20);
  const parents = useParentChoices();
  const [chosenParent, setParent] = useState<string>();
  // Most have one department at the top, with all the others below it.
  const tops = parents.filter(({ depth }) => depth === 0);
  const parentId = chosenParent ?? (tops.length === 1 ? tops : parents)[0]?.value ?? rootId;

  const bySubject = new Map(answers.map((answer) => [subjectOf(answer), answer]));
  const answerTo = (value: UnknownValue) => bySubject.get(subjectOf(value));
  function answerAll(
    values: readonly UnknownValue[],
    answer: Pick<Answer, 'to' | 'createUnder'> | undefined,
  ) {
    const replaced = new Set(values.map(subjectOf));
    const others = answers.filter((other) => !replaced.has(subjectOf(other)));
    onChange([...others, ...(answer ? values.map(({ field, text }) => ({ field, text, ...answer })) : [])]);
  }

  const creatable = unknown.filter((value) => {
    const answer = answerTo(value);
    return value.canCreate && (!answer || actionOf(answer) === 'create');
  });

  function moveAll(createUnder: string) {
    setParent(createUnder);
    if (creatable.some(answerTo)) answerAll(creatable.filter(answerTo), { createUnder });
  }

  return (
    <Section title={t('unknown')}>
      {creatable.length > 1 && (
        <Notice alignItems="end">
          <Box flex="1 1 12rem">
            <ParentPicker label={t('parentOfAll')} value={parentId} onChange={moveAll} />
          </Box>
          <Button onClick={() => answerAll(creatable, { createUnder: parentId })}>
            {t('createAll', { count: creatable.length })}
          </Button>
        </Notice>
      )}
      <Items>
        {shown.map((value) => {
          const field = fields.find(({ id }) => id === value.field);
          return (
            field && (
              <UnknownRow
                key={subjectOf(value)}
                unknown={value}
                field={field}
                answer={answerTo(value)}
                parentId={parentId}
                onAnswer={(answer) => answerAll([value], answer)}
              />
            )
          );
        })}
      </Items>
      {more}
      {unknown.length >= limits.unknownValues && (
        <Muted>{t('mostFrequent', { count: unknown.length })}</Muted>
      )}
    </Section>
  );
}
