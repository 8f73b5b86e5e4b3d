import { useEffect, useEffectEvent, useRef } from 'react';
import type { Path, PathValue } from 'react-hook-form';
import { keepingUntouched } from '#contract/untouched';
import type { ActionOptions } from '@/actions/action';
import { reachability } from '@/api/client';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { syncer } from '@/offline/device';
import { changedFields, type Entry, type Fields, type Parking, sameValue } from '@/offline/outbox/entry';
import { isDecided, rebase } from '@/offline/outbox/resolve';
import { useKeep, useRestored } from '@/ui/kept-state';
import { toast } from '@/ui/toast';
import { type Collection, type Draft, draftFrom, fixFor, formFrom, type FormProps } from './collection';
import { takenField } from './form/taken';
import { useCheckedForm } from './form/use-checked-form';
import { type Clash, clashOf, useClash } from './form/use-clash';
import { useKeptForm } from './form/use-kept-form';
import { manageMessages } from './messages';
import { useSavedOnce } from './saving/use-saved-once';
import { save } from './saving/write';

/**
 * A queued change may be older than the form's fields. One that is new is blank in the base too, and so counts as
 * untouched. One that is gone is left out, so that its refusal shows for the whole form.
 */
const withTodaysFields = <Form extends Fields>(collection: Collection<Form>, draft: Draft<Form>) => ({
  ...draft,
  values: formFrom(collection, draft.values),
  base: draft.base && formFrom(collection, draft.base),
});

/** Both move on when the server answers: to the colleague's values, and to the entry that replaced the fixed one. */
type Standing<Form extends Fields> = Pick<Draft<Form>, 'base' | 'fixes'>;
type Kept<Form extends Fields> = Standing<Form> & { clash: Clash | null };

/**
 * The form of one record: checks it, saves it, and takes the server's refusal or conflict back to the user. `formFor`
 * gives the schema for what was typed, where that is not always the collection's.
 */
export function useRecordForm<Form extends Fields>(
  collection: Collection<Form>,
  { draft: given, onClose }: FormProps<Form>,
  formFor?: (typed: Form, base: Form | undefined) => Collection<Form>['form'],
) {
  const draft = withTodaysFields(collection, given);
  const t = useText(collection.messages);
  const { form, refuse, fail } = useCheckedForm<Form>(
    (typed) => keepingUntouched(formFor?.(typed, draft.base) ?? collection.form, draft.base ?? {}, typed),
    draft.values,
  );
  const keptAs = `${collection.resource} ${draft.id}`;
  const restored = useKeptForm(keptAs, form);
  const kept = useRestored<Kept<Form>>(`${keptAs} standing`);
  const savingOnce = useSavedOnce(keptAs, onClose);

  const objection = draft.fixes?.parked;
  const { clash, choose, setConflict } = useClash(
    form,
    kept ? kept.clash : clashOf(objection?.kind === 'conflict' ? objection : null),
  );
  const { base: firstBase, fixes: firstFixes } = kept ?? draft;
  const standing = useRef<Standing<Form>>({
    base: firstBase && formFrom(collection, firstBase),
    fixes: firstFixes,
  });
  useKeep(`${keptAs} standing`, (): Kept<Form> => ({
    ...standing.current,
    clash,
  }));

  function showRefusal(parked: Parking | undefined) {
    if (!parked || !('message' in parked)) return;
    refuse(parked.message || common.t('systemError'), 'fields' in parked ? parked.fields : {});
  }

  // Effects run again when a tab comes back, by when the user may have dealt with it.
  const showFirstObjection = useEffectEvent(() => {
    const isTouched = form.formState.isDirty || !sameValue({ ...draft.values, ...restored }, draft.values);
    if (form.formState.submitCount === 0 && !isTouched) showRefusal(objection);
  });
  useEffect(() => showFirstObjection(), []);

  /** Goes on with the entry that the server turned down, which may also hold the author's earlier changes. */
  function adopt(entry: Entry, typed: Form) {
    standing.current = { base: draftFrom<Form>(entry).base, fixes: entry };
    for (const [field, value] of Object.entries(changedFields(entry))) {
      if (sameValue(value, typed[field])) continue;
      form.setValue(field as Path<Form>, value as PathValue<Form, Path<Form>>, { shouldDirty: true });
    }
  }

  /** A lock may have come just as a new record was being stored. It is then edited, and not added again. */
  async function noticeEarlierSave() {
    const [row] = await syncer().lists.find(collection.resource, { ids: new Set([draft.id]) });
    if (row)
      standing.current = fixFor<Form>(row) ?? {
        base: formFrom(collection, collection.form.safeParse(restored).data ?? row),
      };
  }

  async function submit(values: Form, options?: ActionOptions) {
    if (restored && !standing.current.base && !standing.current.fixes) await noticeEarlierSave();
    if (clash && standing.current.base) {
      if (!isDecided(clash.conflict, clash.choices)) return refuse(manageMessages.t('chooseFirst'));
      // The form already holds the chosen sides.
      standing.current.base = rebase({ form: values, base: standing.current.base }, clash.conflict, {}).base;
      setConflict(null);
    }
    const { base, fixes } = standing.current;
    if (base && !fixes && Object.keys(values).every((field) => sameValue(values[field], base[field])))
      return onClose();

    const taken = reachability.isOffline() && (await takenField(collection, { ...draft, values }));
    if (taken) return refuse('', { [taken]: manageMessages.t('taken') });

    try {
      const outcome = await savingOnce([draft.id], () =>
        save(collection, { ...draft, values, base, fixes }, options),
      );
      if (outcome.kind === 'parked') {
        if (outcome.entry) adopt(outcome.entry, values);
        if (outcome.parked.kind === 'conflict') setConflict(outcome.parked);
        return showRefusal(outcome.parked);
      }
      toast(outcome.kind === 'saved' ? 'success' : 'info', manageMessages.t(outcome.kind));
      onClose();
    } catch (error) {
      fail(error);
    }
  }

  return {
    collection,
    draft,
    form,
    /** What was typed when the device was locked, if the form has come back from that. */
    restored,
    title: t(draft.base ? 'update' : 'create'),
    submit,
    onClose,
    clash,
    choose,
    /** The props that tie a control to a field and give it its label. */
    field: (name: keyof Form & string) => ({ name, label: t(name) }),
  };
}
