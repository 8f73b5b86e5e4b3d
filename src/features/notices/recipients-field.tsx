import { Box, Button, Stack } from '@chakra-ui/react';
import { X } from 'lucide-react';
import { type MouseEvent, useRef } from 'react';
import { useController } from 'react-hook-form';
import { PersonPicker } from '@/fields/person-picker';
import { useText } from '@/i18n/messages';
import type { Bound } from '@/manage/fields';
import { fullNameOf, usePeopleById } from '@/sync/options/people';
import { Field } from '@/ui/field';
import { isLong, type RowProps, Rows } from '@/ui/rows/rows';
import { Muted } from '@/ui/text';
import { useSteadyRows } from '@/ui/use-steady-rows';
import { messages } from './messages';

const sideBySide = { '& ul': { display: 'flex', flexWrap: 'wrap', gap: '1.5' } };

/** A long list has a line for each, so that it can draw only those in view, and does not bury the form. */
const inOwnFrame = {
  maxH: '18rem',
  overflowY: 'auto',
  p: '1.5',
  borderWidth: '1px',
  borderRadius: 'md',
  '& ul': { display: 'flex', flexDirection: 'column', gap: '1.5' },
};

/** Some users out of thousands: each is found by typing, and joins the list below. */
export function RecipientsField({ name, label, required }: Bound) {
  const t = useText(messages);
  const { field, fieldState } = useController<Record<string, string[]>>({ name });
  const { ref, value: chosen, onChange } = field;
  const personOf = usePeopleById(chosen);
  const whole = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLDivElement>(null);
  useSteadyRows(list, chosen);

  function remove(id: string, { currentTarget, detail }: MouseEvent) {
    // A click that counts no presses came from the keyboard, whose focus would go with the button.
    if (detail === 0) {
      const row = currentTarget.closest('li');
      const neighbour = (row?.nextElementSibling ?? row?.previousElementSibling)?.querySelector('button');
      (neighbour ?? whole.current?.querySelector('input'))?.focus();
    }
    onChange(chosen.filter((other) => other !== id));
  }

  function drawChosen(index: number, position: RowProps) {
    const id = chosen[index] ?? '';
    const person = personOf(id);
    return (
      <li {...position}>
        <Button
          variant="subtle"
          aria-label={t('removeUser', { name: fullNameOf(person) })}
          whiteSpace="normal"
          h="auto"
          minH="control"
          textAlign="start"
          onClick={(event) => remove(id, event)}
        >
          <span>
            {person?.label ?? fullNameOf(person)}{' '}
            <Muted as="span" fontWeight="normal">
              {person?.path}
            </Muted>
          </span>
          <X />
        </Button>
      </li>
    );
  }

  const count = t('people', { count: chosen.length });
  return (
    <Stack ref={whole} gap="2">
      <Field
        label={label}
        required={required}
        error={fieldState.error?.message}
        hint={isLong(chosen.length) && count}
      >
        <PersonPicker
          ref={ref}
          value={null}
          except={chosen}
          placeholder={t('findUser')}
          onChange={(id) => id && onChange([...chosen, id])}
        />
      </Field>
      <Box ref={list} css={isLong(chosen.length) ? inOwnFrame : sideBySide}>
        <Rows as="ul" aria-label={count} keys={chosen}>
          {drawChosen}
        </Rows>
      </Box>
    </Stack>
  );
}
