import { isStatusField } from '#contract/fields/common';
import type { Field } from '#contract/fields/kinds';
import {
  defaultOf,
  emptyOf,
  isUnique,
  itemsOf,
  refersToRecords,
  textOf,
  type Values,
} from '#contract/fields/values';
import { type List, mayBeEmpty } from '#contract/records/list';
import { client } from '@/api/client';
import { currentLanguage, inLanguage } from '@/i18n/messages';
import type { Collection, Names } from '@/manage/collection';
import { useSession } from '@/session/session';
import { searchedTexts } from './listing';
import { readerHookOf } from './reader';

/** A collection that has a description, from which its columns, filters and form can be drawn. */
export interface DescribedCollection<Form extends Values = Values> extends Collection<Form> {
  list: List;
  useReader: ReturnType<typeof readerHookOf>;
  useNames(): Names<Form>;
}

const valuesOf = (fields: readonly Field[], value: (field: Field) => unknown) =>
  Object.fromEntries(fields.map((field) => [field.id, value(field)]));

/** "Now" is the moment at which the form opens, by the server's clock: a device's may be wrong by years. */
function defaultsOf({ fields }: List) {
  const { userId, deptId = null } = useSession.getState().me;
  const author = { userId, deptId, now: new Date(client.clock.now()) };
  const given = fields.map((field) => [field.id, defaultOf(field, author)] as const);
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

/**
 * All of a collection that follows from its description. Spread it, and add what is particular.
 * @example const vehicles = { ...collectionOf(vehicleList, { api, view, messages }), usesOf };
 */
export function collectionOf<Form extends Values>(
  list: List & { form: Collection<Form>['form'] },
  parts: Pick<Collection<Form>, 'api' | 'view' | 'messages'>,
  /** The fields whose values its pages and the sync panel put into words. */
  named = list.fields,
): DescribedCollection<Form> {
  const { fields, titleField, englishTitleField = '' } = list;
  const useReader = readerHookOf(named);
  const key = fields.findLast((field) => isUnique(field) && field.required);
  return {
    ...parts,
    list,
    resource: list.resource,
    perm: list.access,
    form: list.checkedForm as unknown as Collection<Form>['form'],
    // This also stands in for a null in a row, so a default belongs here only if the field cannot be empty.
    blank: valuesOf(
      fields,
      (field) => (mayBeEmpty(list, field) ? undefined : defaultOf(field)) ?? emptyOf(field),
    ) as Form,
    defaults: () => defaultsOf(list) as Partial<Form>,
    hasStatus: fields.some(isStatusField),
    searched: (form) => searchedTexts(list, form),
    ...(key && { unique: key.id }),
    alsoUnique: fields.filter((field) => isUnique(field) && field !== key).map(({ id }) => id),
    picksFrom: named.flatMap((field) => {
      if (field.kind === 'user') return field.among ? 'people-names' : 'people';
      if (field.kind === 'department') return field.among ? 'department-names' : 'departments';
      return [];
    }),
    needs: (form) => fields.filter(refersToRecords).flatMap(({ id }) => itemsOf(form[id]).map(String)),
    nameOf: (form) =>
      inLanguage(currentLanguage(), form[titleField] as string, form[englishTitleField] as string),
    useReader,
    useNames() {
      const reader = useReader()({ distinct: true });
      return valuesOf(named, (field) => (value: unknown) => {
        const schema = list.form.shape[field.id];
        if (!schema) return textOf(field, value, reader);
        // One side of a conflict is what the form holds just now, which may be half typed.
        const checked = schema.safeParse(value);
        return checked.success ? textOf(field, checked.data, reader) : itemsOf(value).join(', ');
      }) as Names<Form>;
    },
  };
}
