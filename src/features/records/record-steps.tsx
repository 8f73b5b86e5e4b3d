import { Button, Flex, Stack } from '@chakra-ui/react';
import { useRef, useState } from 'react';
import { say } from '#contract/language';
import type { RecordRow } from '#contract/records/record-api';
import type { Step } from '#contract/records/workflow';
import { useFormat } from '@/i18n/format';
import { useLanguage, useText } from '@/i18n/messages';
import type { Marked } from '@/offline/overlay';
import type { TypeCollection } from '@/records/type-collection';
import { Muted } from '@/ui/text';
import { toast } from '@/ui/toast';
import { useSteadyRows } from '@/ui/use-steady-rows';
import { messages } from './messages';
import type { RecordCalls } from './use-record-calls';
import { missingFor } from './use-record-rights';
import type { TypeForms } from './use-type-form';

interface Props {
  collection: TypeCollection;
  row: Marked<RecordRow>;
  calls: RecordCalls;
  forms: TypeForms;
}

/** A large button for each step that the user can take from the record's state. */
export function RecordSteps({ collection, row, calls, forms }: Props) {
  const t = useText(messages);
  const language = useLanguage();
  const format = useFormat();
  const { type } = collection;
  const { rights } = calls;
  const [isBusy, setBusy] = useState(false);
  const steps = type.workflow?.steps.filter((step) => rights.offers(step, row)) ?? [];
  // The next step's button takes the place of the one just pressed, and a double tap must not take both.
  const buttons = useRef<HTMLDivElement>(null);
  useSteadyRows(
    buttons,
    steps.map(({ id }) => id),
  );

  async function take(step: Step) {
    const missing = missingFor(type, step, row);
    if (missing.length > 0 && rights.may('edit', row)) {
      toast('info', t('missing', { fields: format.list(missing.map(({ label }) => say(label, language))) }));
      return forms.edit(
        collection,
        row,
        missing.map(({ id }) => id),
      );
    }
    setBusy(true);
    await calls.takeStep(step, [row]);
    setBusy(false);
  }

  const main = steps.find((step) => !step.needsReason && !rights.whyNotStep(step, row));
  return (
    <Stack ref={buttons} gap="1.5" hidden={steps.length === 0} _print={{ display: 'none' }}>
      <Flex wrap="wrap" gap="2">
        {steps.map((step) => (
          <Button
            key={step.id}
            variant={step === main ? 'solid' : 'outline'}
            flex={{ base: '1 1 8rem', sm: '0 1 auto' }}
            h="auto"
            minH="12"
            px="6"
            fontSize="lg"
            whiteSpace="normal"
            disabled={Boolean(rights.whyNotStep(step, row))}
            aria-disabled={isBusy}
            onClick={() => isBusy || void take(step)}
          >
            {say(step.label, language)}
          </Button>
        ))}
      </Flex>
      {steps.map((step) => {
        const reason = rights.whyNotStep(step, row);
        return (
          reason && (
            <Muted key={step.id}>{t('stepOne', { step: say(step.label, language), name: reason })}</Muted>
          )
        );
      })}
    </Stack>
  );
}
