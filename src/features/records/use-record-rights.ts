import { useMemo } from 'react';
import { isAsked, isEmpty } from '#contract/fields/values';
import { say } from '#contract/language';
import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { stateOf, type Step } from '#contract/records/workflow';
import { dataScopes } from '#contract/roles';
import { subtree } from '#contract/tree';
import { useLanguage, useText } from '@/i18n/messages';
import { isDoomed } from '@/manage/table/row-controls';
import type { Marked } from '@/offline/overlay';
import { can } from '@/session/can';
import { useMe } from '@/session/session';
import { useDepartments } from '@/sync/options/departments';
import { messages } from './messages';

/** To require a yes or no is to require a yes. */
export const isFilledIn = (value: unknown) => !isEmpty(value) && value !== false;

/** The fields that must be filled in before a step, and are not. */
export const missingFor = ({ fields }: RecordType, { requires = [] }: Step, row: RecordRow) =>
  fields.filter((field) => requires.includes(field.id) && isAsked(field, row) && !isFilledIn(row[field.id]));

/** The part of a record on which the rights to it depend. */
type Standing = Marked<Pick<RecordRow, 'state' | 'createBy' | 'assigneeId' | 'deptId'>>;

/** What the user may do with a type's records, as far as the device can tell. The server decides. */
export function useRecordRights(type: RecordType) {
  const t = useText(messages);
  const language = useLanguage();
  const me = useMe();
  const departments = useDepartments();
  return useMemo(() => {
    const { archived } = type.definition;

    function isInScope(action: string, { createBy, assigneeId, deptId }: Standing) {
      const scope = me.narrowerScopes?.[type.permission(action)] ?? me.dataScope ?? dataScopes.everything;
      if (scope === dataScopes.everything || [createBy, assigneeId].includes(me.userId)) return true;
      if (scope === dataScopes.self || !me.deptId || !deptId) return false;
      return scope === dataScopes.department
        ? deptId === me.deptId
        : subtree(departments.rows, me.deptId).has(deptId);
    }

    const stateName = ({ state }: Standing) => ({
      state: say(stateOf(type.workflow, state)?.label ?? { en: state ?? '' }, language),
    });

    function whyUntouchable(action: string, row: Standing) {
      if (archived) return t('isArchived');
      if (isDoomed(row)) return t('beingDeleted');
      return !isInScope(action, row) && t('outOfScope');
    }

    const holds = (action: string) => !archived && can(type.permission(action), me);
    const whyNot = (action: 'edit' | 'delete' | 'assign', row: Standing) =>
      whyUntouchable(action, row) ||
      (stateOf(type.workflow, row.state)?.locked ? t('locked', stateName(row)) : false);

    return {
      /** Whether they may do this to any record. */
      holds,
      /** Why someone who holds the permission cannot use it on this record. */
      whyNot,
      may: (action: 'edit' | 'delete' | 'assign', row: Standing) => holds(action) && !whyNot(action, row),
      /** Whether the step is theirs to take from the record's state. It may still be closed to its author, or need fields. */
      offers: (step: Step, row: Standing) =>
        holds(step.id) && step.from.includes(row.state ?? '') && !whyUntouchable(step.id, row),
      whyNotStep(step: Step, row: Standing) {
        if (!step.from.includes(row.state ?? '')) return t('wrongState', stateName(row));
        return (
          whyUntouchable(step.id, row) ||
          (step.notAuthor && row.createBy === me.userId ? t('ownRecord') : false)
        );
      },
    };
  }, [type, t, language, me, departments]);
}
