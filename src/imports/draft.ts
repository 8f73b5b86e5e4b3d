import type { Field } from '#contract/fields/kinds';
import { isEmpty, itemsOf, type Values } from '#contract/fields/values';
import type { Encoding } from '#contract/files';
import type { ImportResult } from '#contract/sheets/import';
import {
  carriedOver,
  checkValue,
  type Decisions,
  fitting,
  hasHeadings,
  headingsOf,
  mappingOf,
} from './decisions';
import { isBlank } from './remembered';
import type { ImportRequest } from './send-file';

/** A file, and all that the dialog's controls say about it. */
export interface Draft extends Decisions {
  file: File;
  encoding: Encoding;
  update: boolean;
  sheet?: string | undefined;
  headerRow?: number | undefined;
  /** Unknown until the server has read the file in this encoding, at this sheet and from this row. */
  headings?: string[] | undefined;
  /** Whether some of the decisions were made for an earlier file. */
  isRecalled?: boolean;
}

export type ReadDraft = Draft & { headings: string[] };

export const undecided = (defaults: Values): Decisions => ({ columns: {}, defaults, values: [] });

/** Nothing while an input holds a wrong value. */
export function requestOf(draft: Draft, fields: readonly Field[]): ImportRequest | undefined {
  const { file, encoding, update, sheet, headerRow, headings } = draft;
  const decided = mappingOf({ ...draft, columns: headings ? draft.columns : {} }, fields);
  return decided && { file, encoding, update, mapping: { sheet, headerRow, ...decided } };
}

export const isSameRequest = (a: ImportRequest | undefined, b: ImportRequest | undefined) =>
  a !== undefined && a.file === b?.file && JSON.stringify(a) === JSON.stringify(b);

/** The decisions without those that are only the page's defaults, or only for this once. */
export function worthKeeping({ columns, defaults, values }: Decisions, starting: Values): Decisions {
  const isOwn = ([id, value]: [string, unknown]) => !isEmpty(value) && value !== starting[id];
  return {
    columns,
    defaults: Object.fromEntries(Object.entries(defaults).filter(isOwn)),
    values: values.filter(({ to }) => to === null || !isEmpty(to)),
  };
}

/** Whether a field's input still offers a value, as far as the device can tell. */
export type IsOnOffer = (field: Field, value: unknown) => boolean;

/** Without the values that their fields no longer take. */
export function stillValid(
  { columns, defaults, values }: Decisions,
  fields: readonly Field[],
  isOnOffer: IsOnOffer,
): Decisions {
  function takes(id: string, value: unknown) {
    const field = fields.find((one) => one.id === id);
    if (!field || value === null) return Boolean(field);
    return checkValue(field, value).success && itemsOf(value).every((one) => isOnOffer(field, one));
  }
  return {
    columns,
    defaults: Object.fromEntries(Object.entries(defaults).filter(([id, value]) => takes(id, value))),
    values: values.filter(({ field, to }) => takes(field, to)),
  };
}

interface Earlier {
  /** The files and sheets that this dialog has shown before, the latest first. */
  shown: readonly ReadDraft[];
  recall: (headings: string[]) => Decisions | undefined;
  starting: Values;
}

/** The draft once its file's columns are known, with what was decided for an earlier file that had the same. */
export function withColumns(draft: Draft, result: ImportResult, { shown, recall, starting }: Earlier): Draft {
  const headings = headingsOf(result);
  const finish = ({ columns, defaults, values }: Decisions, isRecalled = false) => ({
    ...draft,
    headings,
    columns: fitting(columns, result),
    defaults,
    values,
    isRecalled,
  });
  const isDecided = (decisions: Decisions) => !isBlank(worthKeeping(decisions, starting));

  const alike = shown.find((one) => hasHeadings(headings, one.headings));
  // Another sheet of the same file may share some of its headings.
  const source = alike ?? shown.find(({ file }) => file === draft.file);
  const columns = source ? carriedOver(source.columns, source.headings, headings) : {};

  if (isDecided(draft)) return finish({ ...draft, columns }, draft.isRecalled);
  if (alike)
    return finish({ ...alike, columns }, alike.file === draft.file ? alike.isRecalled : isDecided(alike));
  const recalled = recall(headings);
  if (!recalled) return finish(draft);
  const merged = { ...recalled, defaults: { ...recalled.defaults, ...draft.defaults } };
  return finish(merged, isDecided(merged));
}
