import * as z from 'zod/mini';
import type { Endpoint } from '../endpoint';
import type { Feature } from '../features';
import { id, requiredText } from '../fields';
import { type Field, kindOf } from '../fields/kinds';
import { isUnique } from '../fields/values';
import { download, fileFormat, uploadTooLarge } from '../files';
import { limits } from '../limits';
import { timeZone } from '../lists';
import type { Permission } from '../permissions';
import { fieldOf, type List } from '../records/list';
import type { RecordType } from '../records/record-type';
import { importProgress, importQuery, importResult, mapping } from './import';

interface Options {
  /** What the paths of its calls start with. Each `:name` in it is a parameter of them all. */
  path: string;
  permissions: Record<'import' | 'update' | 'export', Permission>;
  /** The ids of an export's columns, in order. Those that the form has are also the template's. */
  columns: readonly string[];
  /** For a list that other servers of this API cannot import or export. */
  feature?: Feature;
  /** More parameters of the import. */
  importQuery?: Record<string, z.ZodMiniType>;
}

/** Stands for a key in a list that has no unique field, so that its export imports back without doubling. */
export const idField = {
  id: 'id',
  kind: 'text',
  label: { en: 'Record ID', zh: '记录 ID' },
} as const satisfies Field;

type ParamsWithId = z.ZodMiniType<{ id: string }, Record<string, unknown>>;

export type ListFiles = ReturnType<typeof listFiles>;

/** A described list as a spreadsheet: its columns, and the calls that import and export it. */
export function listFiles(list: List, { path, permissions, feature, ...options }: Options) {
  /** The field by which a row is matched with a stored record. */
  const key = list.fields.find((field) => isUnique(field) && field.required && !field.showIf) ?? idField;
  const named = options.columns.map((one) => fieldOf(list, one));

  const inPath = Object.fromEntries(
    Array.from(path.matchAll(/:(\w+)/g), ([, name = '']) => [name, requiredText(50)]),
  );
  const params = z.object(inPath);
  const importing = { access: permissions.import, ...(feature && { feature }), params };
  const ofImport = {
    ...importing,
    feature: feature ?? 'spreadsheets',
    params: z.object({ ...inPath, id }) as ParamsWithId,
  };
  const { pageNum: _page, pageSize: _size, ...filters } = (list.query as z.ZodMiniObject).shape;
  const asFile = { format: fileFormat, tz: timeZone };
  const file = { method: 'GET', query: z.object(asFile), result: download } as const;

  return {
    list,
    permissions,
    key: key as Field,
    /** What an import can fill, in the order of the template. */
    imported: named.filter((field) => list.fields.includes(field)),
    exported: key === idField ? [...named, idField] : named,
    api: {
      template: { ...importing, ...file, path: `${path}/template` },
      export: {
        ...importing,
        ...file,
        path: `${path}/export`,
        access: permissions.export,
        query: z.object({ ...filters, ...asFile }),
      },
      import: {
        ...importing,
        method: 'POST',
        path: `${path}/import`,
        query: z.extend(importQuery, options.importQuery ?? {}) as typeof importQuery,
        upload: {
          bytes: limits.uploadBytes,
          tooLarge: uploadTooLarge,
          fields: z.object({ mapping: z.optional(mapping) }),
        },
        result: importResult,
      },
      progress: { ...ofImport, method: 'GET', path: `${path}/import/:id`, result: importProgress },
      /** The bad rows with their reasons, as a file to fix and import. */
      rejected: { ...ofImport, ...file, path: `${path}/import/:id/rejected` },
    } as const satisfies Record<string, Endpoint>,
  };
}

/** The spreadsheets of a record type. */
export function filesOfType({ key, permission, ...type }: RecordType) {
  const [number, ...facts] = (type.derived ?? []).map((field) => field.id);
  const written = type.fields.filter((field) => !kindOf(field).holdsFiles).map((field) => field.id);
  return listFiles(type, {
    path: `/records/${key}`,
    permissions: { import: permission('import'), update: permission('edit'), export: permission('export') },
    columns: [number ?? [], written, facts].flat(),
  });
}
