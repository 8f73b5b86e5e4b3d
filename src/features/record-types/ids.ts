import type { Text } from '#contract/language';
import { isTakenFieldId } from '#contract/records/check-field';
import { takenStepIds } from '#contract/records/check-type';
import type { TypeDefinition } from '#contract/records/definition';
import { takenInQueries } from '#contract/records/record-type';

// A part's id is made from its label and never changes once it is saved. Until then the part has a temporary id, so
// that whatever refers to it survives a change of its label.

const temporary = /^new_[a-z\d]{8}$/;

export const temporaryId = () => `new_${Math.random().toString(36).slice(2, 10).padEnd(8, '0')}`;

/** The Latin words of a label, without accents. A Chinese label has none. */
const wordsOf = ({ en, zh }: Text) =>
  (en || zh || '')
    .normalize('NFKD')
    .replaceAll(/[\p{M}'’]/gu, '')
    .toLowerCase()
    .replace(/^[^a-z]+/, '')
    .match(/[a-z\d]+/g) ?? [];

/** `stem` if that is free, and otherwise with a number. Without a stem, `fallback` with a number. */
function freeId(stem: string, fallback: string, isTaken: (id: string) => boolean) {
  if (stem && !isTaken(stem)) return stem;
  let number = stem ? 2 : 1;
  while (isTaken(`${stem || fallback}${number}`)) number++;
  return `${stem || fallback}${number}`;
}

const camelCase = (words: string[]) =>
  words.map((word, at) => (at === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1))).join('');

/** A key for a type of this name, such as `fault-reports`. */
export const keyFor = (name: Text, taken: readonly string[]) =>
  freeId(wordsOf(name).join('-').slice(0, 26).replace(/-$/, ''), 'type', (key) => taken.includes(key));

export const freeKey = (key: string, taken: readonly string[]) => keyFor({ en: key }, taken);

/** By temporary id, the one under which each new field, option, section, state and step would be saved. */
export function lastingIds(definition: TypeDefinition) {
  const ids = new Map<string, string>();
  function name(
    parts: readonly { id: string; label: Text }[],
    fallback: string,
    isReserved = (_id: string) => false,
  ) {
    const taken = new Set(parts.map(({ id }) => id));
    for (const { id, label } of parts.filter((part) => temporary.test(part.id))) {
      const stem = camelCase(wordsOf(label)).slice(0, 32);
      const lasting = freeId(stem, fallback, (one) => taken.has(one) || isReserved(one));
      taken.add(lasting);
      ids.set(id, lasting);
    }
  }

  const { fields, sections = [], workflow } = definition;
  name(fields, 'field', (id) => isTakenFieldId(id) || takenInQueries.test(id));
  for (const field of fields) {
    const options = (field.kind === 'choice' && field.options) || [];
    name(
      options.map(({ value, label }) => ({ id: String(value), label })),
      'option',
    );
  }
  name(sections, 'section');
  name(workflow?.states ?? [], 'state');
  name(workflow?.steps ?? [], 'step', (id) => takenStepIds.includes(id));
  return ids;
}

/** A copy in which each of these ids is replaced, wherever it is used. */
export const withIds = <T>(value: T, ids: ReadonlyMap<string, string>) =>
  JSON.parse(JSON.stringify(value, (_key, part: unknown) => ids.get(part as string) ?? part)) as T;

/** A draft with the ids and the key that saving would give it. `keys` are those of the other types. */
export const asSaved = (draft: TypeDefinition, keys: readonly string[]): TypeDefinition => ({
  ...withIds(draft, lastingIds(draft)),
  key: draft.key || keyFor(draft.name, keys),
});
