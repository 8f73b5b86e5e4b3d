import * as z from 'zod/mini';
import { integer, oneOf, requiredText } from '../fields';
import { say, type Text } from '../language';
import type { FieldBase, Kind, Repeatable } from './kind';
import type { Field } from './kinds';

/** The colours in which a value can be shown as a tag. */
export const tones = ['primary', 'success', 'info', 'warning', 'danger'] as const;
export type Tone = (typeof tones)[number];

export interface ChoiceOption {
  /** All of a field's are texts, or all are whole numbers. */
  value: string | number;
  label: Text;
  tone?: Tone;
  /** It is no longer offered. The records that have it keep it. */
  archived?: boolean;
}

/** One of its own `options`, or of the items that a `dictionary` has at the time. */
export interface ChoiceField extends FieldBase, Repeatable {
  kind: 'choice';
  default?: string | number;
  options?: readonly ChoiceOption[];
  /** A dictionary's code. */
  dictionary?: string;
  /** For a dictionary whose values are stored as whole numbers, from 0 to this. */
  highestValue?: number;
  /** A list sorts by the order of its `options`, and not by their values. */
  sortsAsListed?: boolean;
}

const valuesOf = ({ options = [] }: ChoiceField) => options.map(({ value }) => value);

const isNumeric = (field: ChoiceField) =>
  field.highestValue !== undefined || typeof valuesOf(field)[0] === 'number';

/** Values are compared as text, since inputs and addresses hold nothing else. */
export const optionOf = ({ options }: ChoiceField, value: string | number) =>
  options?.find((option) => String(option.value) === String(value));

/** The values of a field that sorts as it lists them. */
export const listedOrderOf = (field: Field) =>
  field.kind === 'choice' && field.sortsAsListed && field.options ? valuesOf(field) : undefined;

export const choiceKind: Kind<ChoiceField, string | number> = {
  schema(field) {
    if (field.highestValue !== undefined) return integer(0, field.highestValue);
    if (field.dictionary) return requiredText(50);
    const values = valuesOf(field);
    return isNumeric(field)
      ? oneOf(values.map(Number).toSorted((a, b) => a - b))
      : z.enum(values.map(String));
  },
  empty: (field) => (optionOf(field, '') ? '' : null),
  storedAs: (field) => (isNumeric(field) ? 'integer' : 'text'),
  sortKey: (value) => value,
  filter: 'equal',
  refersTo: ({ dictionary }) => (dictionary ? { dictionary } : undefined),
  toText(value, field, reader) {
    if (field.dictionary) return reader.nameOf({ dictionary: field.dictionary }, String(value));
    const option = optionOf(field, value);
    return option ? say(option.label, reader.language) : String(value);
  },
};
