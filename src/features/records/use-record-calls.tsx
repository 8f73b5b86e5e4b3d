import { say } from '#contract/language';
import type { RecordRow } from '#contract/records/record-api';
import type { Step } from '#contract/records/workflow';
import { showError } from '@/actions/error-text';
import { client } from '@/api/client';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useLanguage, useText } from '@/i18n/messages';
import { report } from '@/manage/saving/bulk-actions';
import { explainLeftOut, LeftOut } from '@/manage/saving/left-out';
import { Lines, namesShown } from '@/manage/saving/lines';
import { type Outcome, queueAll } from '@/manage/saving/queueing';
import { splitProtected } from '@/manage/saving/split-protected';
import { syncer } from '@/offline/device';
import type { Change } from '@/offline/outbox/entry';
import { assignmentChange, stepChange } from '@/records/record-calls';
import type { TypeCollection } from '@/records/type-collection';
import { useMe } from '@/session/session';
import { ask } from '@/ui/ask';
import { useKeptState } from '@/ui/kept-state';
import { AssignForm, ReasonForm } from './call-forms';
import { messages } from './messages';
import { missingFor, useRecordRights } from './use-record-rights';

/** The server's reason, if it has refused a change at once, which has therefore left the outbox. */
export const refusalIn = (outcome: Outcome | undefined) =>
  outcome?.kind === 'parked' && !outcome.entry && 'message' in outcome.parked
    ? outcome.parked.message || common.t('systemError')
    : undefined;

/** Gets the ids of the records that took the change. */
type OnDone = (ids: string[]) => void;

/** The open form: for the reason of a step or, without one, for an assignee. */
interface Asked {
  /** In the version that the form opened with. */
  collection: TypeCollection;
  step?: Step | undefined;
  rows: readonly RecordRow[];
  onDone?: OnDone | undefined;
}

export type RecordCalls = ReturnType<typeof useRecordCalls>;

/**
 * Takes steps on records and assigns them, one or many, asking first where that is needed. The page renders
 * `element`.
 */
export function useRecordCalls(collection: TypeCollection) {
  const t = useText(messages);
  const language = useLanguage();
  const format = useFormat();
  const { userId } = useMe();
  const { type } = collection;
  const rights = useRecordRights(type);
  const [asked, setAsked] = useKeptState<Asked | null, Pick<Asked, 'step' | 'rows'>>('call', null, {
    pack: ({ step, rows }) => ({ step, rows }),
    unpack: (kept) => ({ ...kept, collection }),
  });
  const close = () => setAsked(null);

  /** With `inForm`, the refusal of a single change is returned for the form to show, and not announced. */
  async function send(
    changes: readonly Change[],
    { inForm = false, onDone }: { inForm?: boolean; onDone: OnDone | undefined },
  ) {
    const outcomes = await queueAll(syncer(), changes);
    const refusal = inForm && outcomes.length === 1 ? refusalIn(outcomes[0]) : undefined;
    if (refusal) return refusal;
    report(
      'Changed',
      changes.map(({ label }) => label),
      outcomes,
    );
    onDone?.(changes.flatMap(({ recordId }, at) => (outcomes[at]?.kind === 'parked' ? [] : recordId)));
    return undefined;
  }

  const titleOf = (step: string, [first, ...others]: readonly RecordRow[]) =>
    first && others.length === 0
      ? t('stepOne', { step, name: collection.nameOf(first) })
      : t('stepMany', { step, count: others.length + 1 });

  function whyIncomplete(step: Step, row: RecordRow) {
    const labels = missingFor(type, step, row).map(({ label }) => say(label, language));
    return labels.length > 0 && t('missing', { fields: format.list(labels) });
  }

  const stepChanges = ({ collection: { type: version }, rows }: Asked, step: Step, reason?: string) =>
    rows.map((row) => stepChange(version, row, step, userId, reason, client.clock.now()));

  async function takeStep(step: Step, rows: readonly RecordRow[], onDone?: OnDone) {
    const label = say(step.label, language);
    const { allowed, leftOut } = splitProtected(
      collection,
      rows,
      (row) => rights.whyNotStep(step, row) || whyIncomplete(step, row),
    );
    const title = titleOf(label, allowed);

    if (step.needsReason || allowed.length === 0) {
      if (await explainLeftOut(leftOut, allowed.length))
        setAsked({ collection, step, rows: allowed, onDone });
      return;
    }
    const body = (
      <>
        <Lines lines={allowed.map(collection.nameOf)} most={namesShown} />
        <LeftOut reasons={leftOut} />
      </>
    );
    if (rows.length === 1 || (await ask({ title, body, answers: [{ value: 'take', label }] })))
      await send(stepChanges({ collection, rows: allowed }, step), { onDone });
  }

  async function assign(rows: readonly RecordRow[], onDone?: OnDone) {
    const { allowed, leftOut } = splitProtected(collection, rows, (row) => rights.whyNot('assign', row));
    if (await explainLeftOut(leftOut, allowed.length)) setAsked({ collection, rows: allowed, onDone });
  }

  function formFor(open: Asked) {
    const { step, rows, onDone } = open;
    const shared = { recordIds: rows.map(({ id }) => id), onClose: close };
    if (step) {
      const label = say(step.label, language);
      return (
        <ReasonForm
          {...shared}
          title={titleOf(label, rows)}
          label={label}
          onSubmit={(reason) => send(stepChanges(open, step, reason), { inForm: true, onDone })}
        />
      );
    }
    const only = rows.length === 1 ? rows[0] : undefined;
    const changes = (id: string | null) =>
      rows
        .filter(({ assigneeId }) => assigneeId !== id)
        .map((row) => assignmentChange(open.collection.type, row, id));
    return (
      <AssignForm
        {...shared}
        collection={open.collection}
        title={titleOf(t('assign'), rows)}
        assigneeId={only?.assigneeId ?? null}
        names={only?.names}
        onSubmit={(id) => send(changes(id), { inForm: true, onDone })}
      />
    );
  }

  return {
    rights,
    element: asked && formFor(asked),
    takeStep: (...given: Parameters<typeof takeStep>) => takeStep(...given).catch(showError),
    assign: (...given: Parameters<typeof assign>) => void assign(...given).catch(showError),
  };
}
