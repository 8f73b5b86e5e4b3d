import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { encoding, uploadTooLarge } from './files';
import { limits } from './limits';
import { recordTypeApi } from './record-types';
import { importResult, mapping } from './sheets/import';

/** The kinds of field that a column's cells can tell. */
const guessedKind = z.enum([
  'text',
  'longText',
  'email',
  'phone',
  'number',
  'boolean',
  'date',
  'dateTime',
  'choice',
]);

const sheetColumn = z.object({
  /** By which an import's mapping names it. */
  key: z.string(),
  letter: z.string(),
  heading: z.string(),
  samples: z.array(z.string()),
  kind: guessedKind,
  /** The characters in its longest cell. */
  longest: z.number(),
  /** Its different values, if they could be the options of a choice. Otherwise none. */
  values: z.array(z.string()),
});

export type SheetColumn = z.output<typeof sheetColumn>;

const readSheet = z.extend(
  z.pick(importResult, { sheets: true, sheet: true, headerRow: true, topRows: true }),
  {
    rows: z.number(),
    columns: z.array(sheetColumn),
    /** The headings of columns that hold passwords or the like, which are never read. */
    secretColumns: z.array(z.string()),
  },
);

export type ReadSheet = z.output<typeof readSheet>;

/** What the designer asks before a type exists. */
export const designerApi = {
  /** The roles that it could be given to. */
  roles: {
    method: 'GET',
    path: '/record-type-roles',
    access: 'sys:record-type:add',
    feature: 'record-types',
    result: recordTypeApi.get.result.shape.grants,
  },
  /** The columns of a spreadsheet, each with the kind of field that would hold its cells. It saves nothing. */
  columns: {
    method: 'POST',
    path: '/record-type-columns',
    access: 'sys:record-type:add',
    feature: 'record-types',
    query: z.object({ encoding }),
    upload: {
      bytes: limits.uploadBytes,
      tooLarge: uploadTooLarge,
      fields: z.object({ mapping: z.optional(z.pick(mapping, { sheet: true, headerRow: true })) }),
    },
    result: readSheet,
  },
} as const satisfies Record<string, Endpoint>;
