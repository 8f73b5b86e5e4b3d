import { type Text, wordingOf } from '#contract/language';
import type { Description } from '#contract/records/description';
import { messagesOf } from '@/manage/own-messages';

type Key<D extends Description> = D['fields'][number]['id'] | 'plural' | 'create' | 'update' | 'delete';

/**
 * The messages that follow from a list's description: its name, its actions and the labels of its fields.
 * @example defineMessages('vehicles', { ...wordsOf(vehicleList), subtitle: ['What we drive.', '我们的车辆。'] })
 */
export function wordsOf<D extends Description>({ name, noun, fields }: D) {
  const labels = Object.fromEntries(fields.map(({ id, label }) => [id, wordingOf(label)]));
  const words = { plural: wordingOf(name), noun: wordingOf(noun), labels };
  return messagesOf(words) as Record<Key<D>, [string, string]>;
}

/** A text as `defineMessages` takes it. */
export function messageOf(text: Text): [string, string] {
  const { en, zh } = wordingOf(text);
  return [en, zh];
}
