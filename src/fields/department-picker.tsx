import { useMemo, useState } from 'react';
import type { Among } from '#contract/fields/kind';
import { keywordFilter } from '#contract/text/search';
import { rootId } from '#contract/tree';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import {
  type Departments,
  type KnownDepartment,
  useDepartments,
  useMayUseTopLevel,
} from '@/sync/options/departments';
import { type NamedDepartment, useNamedDepartments } from '@/sync/options/named-departments';
import { Picker, type PickerOption } from '@/ui/picker';
import type { PickerProps } from '@/ui/search-picker';
import { messages } from './messages';
import { treeOptions } from './tree-options';

/** The departments as a picker's options, under names that still tell them apart once one is chosen. */
export const departmentChoices = (
  { tree, nameOf }: Departments,
  isOffered: (department: KnownDepartment) => boolean,
) => treeOptions(tree, isOffered, ({ id, name }) => nameOf(id) ?? name);

const isInUse = ({ status, pending }: KnownDepartment) => status !== 0 && pending?.action !== 'delete';

/** Where the user may put a new department. */
export function useParentChoices() {
  const t = useText(messages);
  const departments = useDepartments();
  const mayUseTop = useMayUseTopLevel();
  return useMemo((): PickerOption[] => {
    const top = mayUseTop ? [{ value: rootId, label: t('topLevel') }] : [];
    return [...top, ...departmentChoices(departments, isInUse)];
  }, [departments, mayUseTop, t]);
}

const search = (typed: string) => keywordFilter<PickerOption>(typed, ({ label }) => [label]);

interface Props extends Omit<PickerProps, 'onChange' | 'onClear'> {
  /** Gets null only if `clearable`. */
  onChange: (id: string | null) => void;
  clearable?: boolean | undefined;
  /** The name of `value`, if that is out of the user’s sight. */
  fallbackLabel?: string | undefined;
  /** For a field of a record type. Without it, those in the user's data scope are offered. */
  among?: Among | undefined;
}

/**
 * One of the enabled departments. A collection whose form has it names `departments` in its `picksFrom`.
 *
 *     <Field label="Owner"><DepartmentPicker value={id} onChange={setId} clearable /></Field>
 */
export function DepartmentPicker({ onChange, clearable, fallbackLabel, among, ...picker }: Props) {
  const t = useText(common);
  const [inScope, named] = [useDepartments(), useNamedDepartments()];
  const departments = among ? named : inScope;
  // One that has been disabled since it was chosen stays on offer, so that a slip can be taken back.
  const [first] = useState(picker.value);
  const options = useMemo(
    () =>
      departmentChoices(
        departments,
        (department: NamedDepartment) =>
          department.id === first ||
          (isInUse(department) && (among !== 'department' || department.near !== false)),
      ),
    [departments, first, among],
  );
  return (
    <Picker
      {...picker}
      options={options}
      search={search}
      fallbackLabel={departments.nameOf(picker.value) ?? fallbackLabel ?? t('unlisted')}
      onChange={onChange}
      onClear={clearable ? () => onChange(null) : undefined}
    />
  );
}
