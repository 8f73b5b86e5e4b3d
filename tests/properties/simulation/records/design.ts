import { vi } from 'vitest';
import { recordTypeOf } from '#contract/records/record-type';
import { typeCollection } from '@/records/type-collection';
import { faultReports } from '../../../support/record-types';

// The console's own collection of a type, without the parts that need a page.
vi.mock('@/i18n/messages', () => ({
  currentLanguage: () => 'en',
  defineMessages: () => ({}),
  inLanguage: (_, text) => text,
}));
vi.mock('@/session/session', async () => ({
  useSession: (await import('zustand/vanilla')).createStore(() => ({})),
}));
vi.mock('@/api/client', () => ({}));
vi.mock('@/manage/record-address', () => ({}));
vi.mock('@/records/address', () => ({ viewOf: () => ({}) }));
vi.mock('@/records/reader', () => ({ readerHookOf: () => undefined }));
vi.mock('@/records/timeline-reads', () => ({}));
vi.mock('@/sync/files/keep-files', () => ({}));

export const collectionOf = (versioned) => typeCollection(recordTypeOf(versioned));

/** Each of these is a switch: to draw it again brings back what it took away. */
export const typeChanges = [
  'add a field',
  'require a field',
  'archive a field',
  'archive the photos',
  'remove an option',
  'make unique',
  'archive the type',
] as const;

export type TypeChange = (typeof typeChanges)[number];

/** The fields whose value is a list, which two people can add to at once. */
export const listFields = ['photos', 'tags'];

const field = (id: string, kind: string, more = {}) => ({ id, kind, label: { en: id }, ...more });

/** The type as its designer saves it. The server archives what is left out. */
export function definitionWith(changes: ReadonlySet<TypeChange>) {
  const options = ['ice', 'wind', ...(changes.has('remove an option') ? [] : ['age'])].map((value) => ({
    value,
    label: { en: value },
  }));
  const fields = [
    field('title', 'text', { required: true }),
    field('code', 'text', { unique: changes.has('make unique') }),
    field('cause', 'choice', { options }),
    field('tags', 'choice', { options, multiple: true }),
    field('follows', 'link', { to: faultReports.key }),
    !changes.has('archive a field') &&
      field('notes', 'longText', { required: changes.has('require a field') }),
    !changes.has('archive the photos') && field('photos', 'photos'),
    changes.has('add a field') && field('extra', 'text'),
  ];
  return { ...faultReports, fields: fields.filter(Boolean), archived: changes.has('archive the type') };
}
