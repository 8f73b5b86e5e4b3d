import { chakra } from '@chakra-ui/react';
import { common } from '@/i18n/common';
import type { Fields } from '@/offline/entry';
import { ask } from '@/ui/ask';
import { toast } from '@/ui/toast';
import type { Collection } from './collection';
import { manageMessages } from './messages';
import { setSyncPanelOpen } from './sync-panel-state';
import { type Doomed, type Outcome, remove } from './write';

const { t } = manageMessages;
const namesShown = 5;

function Lines({ lines }: { lines: readonly string[] }) {
  const others = lines.length - namesShown;
  return (
    <chakra.ul mb="2" color="fg">
      {lines.slice(0, namesShown).map((line, at) => (
        <li key={at}>{line}</li>
      ))}
      {others > 0 && <li>{t('andOthers', { count: others })}</li>}
    </chakra.ul>
  );
}

const isConflict = (outcome: Outcome) => outcome.kind === 'parked' && outcome.parked.kind === 'conflict';

function report(names: readonly string[], outcomes: readonly Outcome[]) {
  const failures = outcomes.flatMap((outcome, at) => {
    if (outcome.kind !== 'parked') return [];
    const reason =
      'message' in outcome.parked ? outcome.parked.message || common.t('systemError') : t('changedSince');
    return t('notDeleted', { name: names[at] ?? '', reason });
  });
  const [failure, ...more] = failures;
  if (more.length > 0) {
    const title = t('notDeletedMany', { count: failures.length });
    void ask({ title, body: <Lines lines={failures} />, dismiss: common.t('close'), answers: [] });
  } else if (failure) toast('error', failure);
  else if (outcomes.some(({ kind }) => kind === 'queued')) toast('info', t('queued'));
  else toast('success', t('deleted'));
}

/** Asks, deletes, and says how it went. Resolves with the ids that are gone or on their way. */
export async function confirmRemoval<Form extends Fields>(
  collection: Collection<Form>,
  records: readonly Doomed<Form>[],
) {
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
        {names.length > 1 && <Lines lines={names} />}
        {inside.size > 0 && `${t('withDescendants', { count: inside.size })} `}
        {t('permanent')}
      </>
    ),
    answers: [{ value: 'delete', label: t('delete'), danger: true }],
  });
  if (!answer) return [];

  const outcomes = await remove(collection, records);
  report(names, outcomes);
  if (outcomes.length === 1 && outcomes.some(isConflict)) setSyncPanelOpen(true);
  return records.flatMap(({ draft, descendants = [] }, at) =>
    outcomes[at]?.kind === 'parked' ? [] : [draft.id, ...descendants],
  );
}
