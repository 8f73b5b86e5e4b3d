import { limits } from '#contract/limits';
import { runAction } from '@/actions/run-action';
import { isOffered } from '@/api/features';
import { common } from '@/i18n/common';
import { syncer } from '@/offline/device';
import type { Fields } from '@/offline/outbox/entry';
import { setSyncPanelOpen } from '@/sync/status/sync-panel-state';
import { ask } from '@/ui/ask';
import { toast } from '@/ui/toast';
import { Warning } from '@/ui/warning';
import type { Collection, Draft } from '../collection';
import { bulkMessages } from './bulk-messages';
import { explainLeftOut, LeftOut } from './left-out';
import { Lines, namesShown } from './lines';
import { type Outcome, queueEach } from './queueing';
import { type Doomed, remove } from './write';

const { t } = bulkMessages;

/** Resolves with nothing if they could not be found out, having said so. */
const usesOf = <Form extends Fields>(collection: Collection<Form>, drafts: readonly Draft<Form>[]) =>
  runAction(collection.messages.t('plural'), async (options) => collection.usesOf?.(drafts, options) ?? []);

/** Says how it went, naming each record that failed and why. */
export function report(
  done: 'Deleted' | 'Changed',
  names: readonly string[],
  outcomes: readonly (Outcome | undefined)[],
) {
  const failures = outcomes.flatMap((outcome, at) => {
    if (outcome?.kind !== 'parked') return [];
    const reason =
      'message' in outcome.parked ? outcome.parked.message || common.t('systemError') : t('changedSince');
    return t(`not${done}`, { name: names[at] ?? '', reason });
  });
  const [failure] = failures;
  const [first] = outcomes;
  if (!failure) {
    if (outcomes.includes(undefined)) return;
    if (outcomes.some((outcome) => outcome?.kind === 'queued')) toast('info', t('queued'));
    else toast('success', t(done === 'Deleted' ? 'deleted' : 'saved'));
  } else if (outcomes.length > 1) {
    const title = t(`not${done}Many`, { count: failures.length, total: outcomes.length });
    void ask({ title, body: <Lines lines={failures} />, dismiss: common.t('close'), answers: [] });
  } else {
    toast('error', failure);
    if (first?.kind === 'parked' && first.entry) setSyncPanelOpen(true);
  }
}

/** Asks, deletes, and says how it went. Resolves with the ids that are gone or on their way. */
export async function confirmRemoval<Form extends Fields>(
  collection: Collection<Form>,
  records: readonly Doomed<Form>[],
  leftOut: readonly string[] = [],
) {
  if (records.length === 0) return explainLeftOut(leftOut, 0).then(() => []);
  const uses = await usesOf(
    collection,
    records.map(({ draft }) => draft),
  );
  if (!uses) return [];
  const ids = records.map(({ draft }) => draft.id);
  const names = records.map(({ draft }) => collection.nameOf(draft.values));
  const inside = new Set(
    records.flatMap(({ descendants = [] }) => descendants.filter((id) => !ids.includes(id))),
  );
  const answer = await ask({
    title:
      names.length > 1 ? t('deleteMany', { count: names.length }) : t('deleteOne', { name: names.join('') }),
    body: (
      <>
        {names.length > 1 && <Lines lines={names} most={namesShown} />}
        <LeftOut reasons={leftOut} />
        <Warning lines={uses} />
        {inside.size > 0 && `${t('withDescendants', { count: inside.size })} `}
        {collection.goesToBin && isOffered({ feature: 'bin' })
          ? t('toBin', { days: limits.binDays })
          : t('permanent')}
      </>
    ),
    answers: [{ value: 'delete', label: t('delete'), danger: true }],
  });
  if (!answer) return [];

  const outcomes = await remove(collection, records);
  report('Deleted', names, outcomes);
  return records.flatMap(({ draft, descendants = [] }, at) =>
    outcomes[at] && outcomes[at].kind !== 'parked' ? [draft.id, ...descendants] : [],
  );
}

/** Queues an edit of each record, and says how it went. Resolves with the ids of those that took it. */
export async function changeEach<Form extends Fields>(
  collection: Collection<Form>,
  drafts: readonly Draft<Form>[],
  edit: (values: Form) => Fields,
) {
  const outcomes = await queueEach(syncer(), collection, drafts, edit);
  const names = drafts.map(({ values }) => collection.nameOf(values));
  report('Changed', names, outcomes);
  return drafts.flatMap(({ id }, at) => (outcomes[at]?.kind === 'parked' ? [] : id));
}

/** Asks, enables or disables, and says how it went. Resolves with the ids of those that took the status. */
export async function confirmStatus<Form extends Fields>(
  collection: Collection<Form>,
  drafts: readonly Draft<Form>[],
  status: 0 | 1,
  leftOut: readonly string[] = [],
) {
  if (drafts.length === 0) return explainLeftOut(leftOut, 0).then(() => []);
  const uses = status === 1 ? [] : await usesOf(collection, drafts);
  if (!uses) return [];
  const names = drafts.map(({ values }) => collection.nameOf(values));
  const action = status === 1 ? 'enable' : 'disable';
  const answer = await ask({
    title: t(`${action}Many`, { count: names.length }),
    body: (
      <>
        <Lines lines={names} most={namesShown} />
        <LeftOut reasons={leftOut} />
        <Warning lines={uses} />
      </>
    ),
    answers: [{ value: action, label: t(action), danger: status === 0 }],
  });
  return answer ? changeEach(collection, drafts, () => ({ status })) : [];
}
