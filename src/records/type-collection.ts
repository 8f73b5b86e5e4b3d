import * as z from 'zod/mini';
import type { Endpoint } from '#contract/endpoint';
import { kindOf } from '#contract/fields/kinds';
import type { Values } from '#contract/fields/values';
import { inSentence, say, wordingOf } from '#contract/language';
import type { Page } from '#contract/lists';
import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { call } from '@/api/client';
import { currentLanguage, defineMessages } from '@/i18n/messages';
import type { Collection, Draft } from '@/manage/collection';
import { recordAddress, typeAddress } from '@/manage/record-address';
import { param } from '@/manage/view';
import { pick } from '@/offline/outbox/chain';
import { type Change, changedFields } from '@/offline/outbox/entry';
import type { PageNode } from '@/session/pages';
import { useSession } from '@/session/session';
import { keepFilesOf } from '@/sync/files/keep-files';
import { lazyView } from '@/ui/lazy-view';
import { viewOf } from './address';
import { collectionOf } from './collection';
import { wordingOfCalls } from './record-calls';
import { keepTimelines } from './timeline-reads';
import { messageOf, wordsOf } from './words';

/** What the server will give a new record, so that filters find it meanwhile. */
function factsOfNew({ workflow }: RecordType) {
  const { userId, deptId = null } = useSession.getState().me;
  return {
    createBy: userId,
    deptId,
    state: workflow?.states[0]?.id ?? null,
    assigneeId: null,
    lastStep: null,
  };
}

/** Names the version that a form was filled in under. A fix keeps its entry's, and what that set in fields removed since. */
function complete(type: RecordType, change: Change, { fixes }: Draft): Change {
  const set = fixes ? changedFields(fixes) : {};
  const removed = (type.archived ?? []).flatMap(({ id }) => (id in set && !(id in change.body) ? id : []));
  const { base } = change.body;
  return {
    ...change,
    body: {
      ...change.body,
      ...pick(set, removed),
      ...(base && { base: { ...base, ...pick(fixes?.body.base ?? {}, removed) } }),
      typeVersion: fixes?.body.typeVersion ?? type.version,
    },
    context: base ? change.context : factsOfNew(type),
  };
}

/** The address of a type's page also says whether it shows the summary, and of what. */
const summaryParams = { view: param(z.enum(['summary'])), by: param(z.string()) };

const sideOf = (kind: 'photos' | 'files' | 'signature') =>
  lazyView(async () => (await import('@/fields/attachments/sides')).sides[kind]);

const sideOfKind: Collection['sides'] = {
  photos: sideOf('photos'),
  files: sideOf('files'),
  signature: sideOf('signature'),
};

/** Whether a device may lack records that its user can see. */
export const isPartlyKept = ({ definition: { keep = {} } }: RecordType) => Object.values(keep).some(Boolean);

export type TypeCollection = ReturnType<typeof typeCollection>;

function messagesOf(type: RecordType) {
  const name = wordingOf(type.name);
  return defineMessages<string>(type.resource, {
    ...wordsOf({ ...type, fields: [] }),
    subtitle: messageOf(
      type.definition.about ?? {
        en: 'These can be read and changed offline too.',
        zh: '离线时也可以查看和修改。',
      },
    ),
    search: ['Text or number', '文字或编号'],
    emptyTitle: [`No ${inSentence(name.en)} yet`, `还没有${name.zh}`],
    emptyHint: ['Add the first one. It works offline too.', '新增第一条记录，离线也可以。'],
  });
}

/**
 * The collection of one version of a record type, with all the words that its page needs. Give an earlier version the
 * `messages` of the latest, which its own would replace on every page.
 */
export function typeCollection(type: RecordType, messages = messagesOf(type)) {
  const named = [...type.allFields, ...(type.archived ?? [])];
  const view = viewOf(type, [type.component], summaryParams);
  const described = collectionOf<Values>(type, { api: type.api, view, messages }, named);
  return {
    ...described,
    type,
    messages,
    version: type.version,
    isPartlyKept: isPartlyKept(type),
    async findOnServer(keywords: string, pageSize: number, signal: AbortSignal) {
      const query = { keywords, pageNum: 1, pageSize };
      return (await call<Endpoint>(type.api.page, { query } as never, { signal })) as Page<RecordRow>;
    },
    addPerm: type.permission('add'),
    isClosed: Boolean(type.definition.archived),
    hasStatus: false,
    goesToBin: true as const,
    // The title may have become required, or the title, after the record was made.
    nameOf: (row: Values) => described.nameOf(row) || type.numberOf(row) || say(type.noun, currentLanguage()),
    noteOf: type.numberOf,
    labelOf: (field: string) =>
      say(named.find(({ id }) => id === field)?.label ?? { en: field }, currentLanguage()),
    addressOf: (id: string) => recordAddress(type.key, id),
    addressOfNew: (tree: readonly PageNode[]) => typeAddress(tree, type.key, { add: '1' }),
    complete: (change: Change, draft: Draft) => complete(type, change, draft),
    calls: wordingOfCalls(type),
    sides: Object.fromEntries(named.map(({ id, kind }) => [id, sideOfKind?.[kind]])),
    fetchAhead(signal: AbortSignal) {
      keepTimelines(type, signal);
      if (type.fields.some((field) => kindOf(field).holdsFiles)) keepFilesOf(type.resource, signal);
    },
  };
}
