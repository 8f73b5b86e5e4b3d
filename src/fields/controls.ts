import type { ComponentType } from 'react';
import type { Attachments } from '#contract/fields/attachments';
import type { Reader } from '#contract/fields/kind';
import type { FieldProps } from '@/ui/field';

/** Ties an input to a value of the form around it, from which it also takes its error. */
export interface InputProps<F> extends Omit<FieldProps, 'error'> {
  field: F;
  name: string;
  readOnly?: boolean;
  /** Names a value that the record had already, which its picker may not offer to this user. */
  reader: Reader;
}

export interface CellProps<F, Value> {
  field: F;
  value: Value;
  /** The value in words. */
  children: string;
}

/** All that a field holds, which is never empty. */
export interface WholeValueProps<F> {
  field: F;
  value: unknown;
  /** The record that holds it. A value from its history has none. */
  row?: { attachments?: Attachments | undefined } | undefined;
}

/** A filter's value is text, since it lives in the page's address. */
export interface FilterProps<F> {
  field: F;
  label: string;
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

/** How the console asks for, shows and filters by one kind of field. What its values mean is in contract/fields. */
export interface Controls<F, Value> {
  Input: ComponentType<InputProps<F>>;
  /** Draws one value, which is never empty. Without it, the cell has the words alone. */
  Cell?: ComponentType<CellProps<F, Value>>;
  /** Draws a field's values together, in place of a `Cell` for each. */
  WholeCell?: ComponentType<WholeValueProps<F>>;
  /** Likewise on a record's own page, where there is room. Without it, that page shows the cell. */
  Detail?: ComponentType<WholeValueProps<F>>;
  /** For a filter by one value. The filter by days is the same for every kind that has it. */
  Filter?: ComponentType<FilterProps<F>>;
}
