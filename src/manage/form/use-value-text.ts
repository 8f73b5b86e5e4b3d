import { isEmpty } from '#contract/fields/values';
import { useText } from '@/i18n/messages';
import type { Fields } from '@/offline/outbox/entry';
import type { Collection, Names } from '../collection';
import { manageMessages } from '../messages';

const keys = new WeakMap<object, number>();
let lastKey = 0;

/** A React key that differs for each collection, even for one that has taken another's place under the same resource. */
export function keyOf(collection: object) {
  const key = keys.get(collection) ?? ++lastKey;
  keys.set(collection, key);
  return key;
}

/**
 * Labels and values of a collection's fields in words. It calls the collection's own hooks, so a component that
 * takes its collection from the registry must be rendered with `key={keyOf(collection)}`.
 */
export function useValueText<Form extends Fields>(collection: Collection<Form>) {
  const t = useText(manageMessages);
  const own = useText(collection.messages);
  const names: Names<Form> = collection.useNames?.() ?? {};

  function value(field: keyof Form & string, raw: unknown) {
    if (isEmpty(raw)) return t('empty');
    const name = names[field];
    if (name) return name(raw as Form[typeof field]) ?? t('unknown');
    if (field === 'status') return t(raw ? 'enabled' : 'disabled');
    return typeof raw === 'string' ? raw : JSON.stringify(raw);
  }

  return { label: (field: keyof Form & string) => collection.labelOf?.(field) ?? own(field), value };
}
