import type { Values } from '#contract/fields/values';
import { inSentence, wordingOf } from '#contract/language';
import type { RecordType } from '#contract/records/record-type';
import { defineMessages } from '@/i18n/messages';
import { viewOf } from './address';
import { collectionOf } from './collection';
import { messageOf, wordsOf } from './words';

/** The search box names the first few fields that it looks in, as in "Plate, make or notes". */
function searchHint({ searched }: RecordType): [string, string] {
  const labels = searched.slice(0, 3).map(({ label }) => wordingOf(label));
  if (labels.length === 0) return ['Search', '搜索'];
  const anyOf = (locale: string, words: string[]) =>
    new Intl.ListFormat(locale, { type: 'disjunction' }).format(words);
  return [
    anyOf(
      'en-GB',
      labels.map(({ en }, at) => (at === 0 ? en : inSentence(en))),
    ),
    anyOf(
      'zh',
      labels.map(({ zh }) => zh),
    ),
  ];
}

export type TypeCollection = ReturnType<typeof typeCollection>;

/** The collection of a team's described list, with all the words that its page needs. */
export function typeCollection(type: RecordType) {
  const name = wordingOf(type.name);
  const messages = defineMessages<string>(type.resource, {
    ...wordsOf(type),
    subtitle: messageOf(
      type.definition.about ?? {
        en: 'These can be read and changed offline too.',
        zh: '离线时也可以查看和修改。',
      },
    ),
    search: searchHint(type),
    emptyTitle: [`No ${inSentence(name.en)} yet`, `还没有${name.zh}`],
    emptyHint: ['Add the first one. It works offline too.', '新增第一条记录，离线也可以。'],
  });
  return {
    ...collectionOf<Values>(type, { api: type.api, view: viewOf(type, [type.component]), messages }),
    messages,
  };
}
