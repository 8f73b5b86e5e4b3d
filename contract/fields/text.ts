import * as z from 'zod/mini';
import { text } from '../fields';
import { fold } from '../fold';
import type { Text } from '../language';
import { problem } from '../problem';
import { cleanIdentifier } from '../text/clean';
import type { FieldBase, Kind } from './kind';

/** What the kinds whose value is typed text have in common. */
export interface TextOptions extends FieldBase {
  default?: string;
  /** The list's search box looks in it, unless this is false. */
  searched?: boolean;
  /** No two records may have values that differ only by letter case, accents and the like. */
  unique?: boolean;
  /** The refusal of a value that is not unique, in place of the usual words. */
  whenTaken?: Text;
}

export interface TextField extends TextOptions {
  kind: 'text';
  /** 100 if not given. */
  maxLength?: number;
  format?: keyof typeof formats;
  /** It names a person or a thing, so Chinese in it is sorted and found by its pinyin. */
  names?: 'person' | 'thing';
  /** For a built-in value, the translations under which it is shown, and so must be found. */
  translations?: Readonly<Record<string, readonly string[]>>;
}

const formats = {
  /** Plain text that a keyboard must not capitalise. */
  verbatim: text,
  /** Cleaned so that two which look alike are alike. */
  identifier: (max: number) => text(max, cleanIdentifier),
  username: (max: number) => text(max, cleanIdentifier).check(z.regex(/^\S*$/, problem('noSpaces'))),
  /** Travels as one segment of a path. */
  code: (max: number) =>
    text(max, cleanIdentifier).check(z.regex(/^([\p{L}\p{N}][\p{L}\p{M}\p{N}_.:-]*)?$/u, problem('code'))),
  /** Is shown in lists with commas between. */
  noCommas: (max: number) => text(max).check(z.regex(/^[^,，]*$/, problem('noCommas'))),
};

/** How every kind of typed text is stored, searched, sorted and shown. */
export const textual = {
  empty: () => '',
  storedAs: () => 'text',
  searchText: (value) => value,
  sortKey: (value) => fold(value) || null,
  toText: (value) => value,
} satisfies Omit<Kind<TextOptions, string>, 'schema'>;

export const textKind: Kind<TextField, string> = {
  ...textual,
  schema: ({ maxLength = 100, format }) => (format ? formats[format] : text)(maxLength),
};
