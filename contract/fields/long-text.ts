import { paragraphs } from '../fields';
import type { Kind } from './kind';
import { type TextOptions, textual } from './text';

export interface LongTextField extends TextOptions {
  kind: 'longText';
  /** 2,000 if not given. */
  maxLength?: number;
}

const { sortKey: _unsorted, ...searchedOnly } = textual;

export const longTextKind: Kind<LongTextField, string> = {
  ...searchedOnly,
  schema: ({ maxLength = 2000 }) => paragraphs(maxLength),
};
