import { chakra } from '@chakra-ui/react';
import type { NumberField } from '#contract/fields/number';
import { say } from '#contract/language';
import { TextField } from '@/manage/fields';
import type { Controls } from './controls';

/** The number pads of phones have no minus sign. */
function keyboardFor({ min = -1, decimals }: NumberField) {
  if (min < 0) return 'text';
  return decimals === 0 ? 'numeric' : 'decimal';
}

export const numberControls: Controls<NumberField, number> = {
  Input: ({ field, label, ...bound }) => (
    <TextField
      {...bound}
      label={field.unit ? `${label} (${say(field.unit, bound.reader.language)})` : label}
      inputMode={keyboardFor(field)}
    />
  ),
  Cell: ({ children }) => <chakra.span whiteSpace="nowrap">{children}</chakra.span>,
};
