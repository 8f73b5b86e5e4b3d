import { useText } from '@/i18n/messages';
import type { Fields } from '@/offline/entry';
import type { Collection, Names } from '../collection';
import { manageMessages } from '../messages';

/** Labels and values of a collection's fields in words. A component keeps to one collection for its life. */
export function useValueText<Form extends Fields>(collection: Collection<Form>) {
  const t = useText(manageMessages);
  const own = useText(collection.messages);
  const names: Names<Form> = collection.useNames?.() ?? {};

  function value(field: keyof Form & string, raw: unknown) {
    if (raw === '' || raw === null || raw === undefined) return t('empty');
    const name = names[field];
    if (name) return name(raw as Form[typeof field]) ?? t('unknown');
    if (field === 'status') return t(raw ? 'enabled' : 'disabled');
    return typeof raw === 'string' ? raw : JSON.stringify(raw);
  }

  return { label: (field: keyof Form & string) => own(field), value };
}
