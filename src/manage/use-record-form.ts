import { useEffect, useEffectEvent, useRef } from 'react';
import type { Path, PathValue } from 'react-hook-form';
import { keepingUntouched } from '#contract/untouched';
import type { ActionOptions } from '@/actions/action';
import { reachability } from '@/api/client';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { changedFields, type Entry, type Fields, type Parking, sameValue } from '@/offline/entry';
import { isDecided, rebase } from '@/offline/resolve';
import { toast } from '@/ui/toast';
import { type Collection, type Draft, draftFrom, formFrom, type FormProps } from './collection';
import { takenField } from './form/taken';
import { useCheckedForm } from './form/use-checked-form';
import { useClash } from './form/use-clash';
import { manageMessages } from './messages';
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
  const objection = draft.fixes?.parked;
  const { clash, choose, setConflict } = useClash(form, objection?.kind === 'conflict' ? objection : null);
  // Both move on when the server answers: to the colleague's values, and to the entry that replaced the fixed one.
  const standing = useRef({ base: draft.base, fixes: draft.fixes });

  function showRefusal(parked: Parking | undefined) {
    if (!parked || !('message' in parked)) return;
    refuse(parked.message || common.t('systemError'), 'fields' in parked ? parked.fields : {});
  }

  // Effects run again when a tab comes back, by when the user may have dealt with it.
  const showFirstObjection = useEffectEvent(() => {
    if (form.formState.submitCount === 0 && !form.formState.isDirty) showRefusal(objection);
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

  async function submit(values: Form, options?: ActionOptions) {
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
      const outcome = await save(collection, { ...draft, values, base, fixes }, options);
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
    title: t(draft.base ? 'update' : 'create'),
    submit,
    onClose,
    clash,
    choose,
    /** The props that tie a control to a field and give it its label. */
    field: (name: keyof Form & string) => ({ name, label: t(name) }),
  };
}
