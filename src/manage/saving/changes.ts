import type { Endpoint } from '#contract/endpoint';
import { toRequest } from '@/api/request';
import { currentLanguage } from '@/i18n/messages';
import type { Change, Fields } from '@/offline/outbox/entry';
import type { Collection, Draft } from '../collection';

export function pathOf<Form extends Fields>(
  collection: Collection<Form>,
  endpoint: Endpoint,
  id: string,
  context: Fields,
) {
  const params = { ...collection.params?.(context), id, ids: id };
  return toRequest<Endpoint>(endpoint, { params }).path;
}

function change<Form extends Fields>(
  collection: Collection<Form>,
  { id, values, context }: Draft<Form>,
  { action, body, needs }: Pick<Change, 'action' | 'body' | 'needs'>,
): Change {
  const endpoint = collection.api[action === 'delete' ? 'remove' : action];
  return {
    resource: collection.resource,
    recordId: id,
    action,
    method: endpoint.method,
    path: pathOf(collection, endpoint, id, context),
    body,
    context,
    label: collection.nameOf(values),
    needs,
    language: currentLanguage(),
  };
}

/** Creating or, with a base, updating a record. */
export function saving<Form extends Fields>(collection: Collection<Form>, draft: Draft<Form>) {
  const { id, values, base, context } = draft;
  const needs = (collection.needs?.(values, context) ?? []).filter((need) => need !== null);
  const made = change(collection, draft, {
    action: base ? 'update' : 'create',
    body: { ...values, id, base },
    needs,
  });
  return collection.complete?.(made, draft) ?? made;
}

/** Deleting a record as its author sees it. `descendants` is absent where they cannot see what is below it. */
export function deleting<Form extends Fields>(
  collection: Collection<Form>,
  draft: Draft<Form>,
  descendants?: string[],
) {
  const base = descendants ? { ...draft.values, descendants } : draft.values;
  return change(collection, draft, { action: 'delete', body: { base }, needs: descendants ?? [] });
}
