import { Button, Flex, Stack } from '@chakra-ui/react';
import { X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useFormContext } from 'react-hook-form';
import { DepartmentPicker } from '@/fields/department-picker';
import { useText } from '@/i18n/messages';
import { type Bound, searchOptions, useBound } from '@/manage/fields';
import { Field } from '@/ui/field';
import { Picker } from '@/ui/picker';
import type { PickerProps } from '@/ui/search-picker';
import { messages } from './messages';
import { useGroups } from './queries';

type Adding = Pick<PickerProps, 'ref' | 'value'> & { onChange: (id: string | null) => void };

interface Props extends Bound {
  nameOf: (id: string) => string;
  /** Draws the picker that adds one. */
  children: (adding: Adding, chosen: readonly string[]) => ReactNode;
}

/** Some departments or roles. Each joins the row below, where pressing it takes it out again. */
function GroupsField({ nameOf, children, ...bound }: Props) {
  const t = useText(messages);
  const { trigger, getFieldState } = useFormContext();
  const { control, frame } = useBound<string[]>(bound);
  const { ref, value: chosen } = control;
  const whole = useRef<HTMLDivElement>(null);

  function add(id: string | null) {
    if (!id || chosen.includes(id)) return;
    control.onChange([...chosen, id]);
    // That nobody is chosen is said at the users' field.
    if (getFieldState('targetUserIds').invalid) void trigger('targetUserIds');
  }

  function remove(id: string, byKeyboard: boolean) {
    // The focus would go with the button.
    if (byKeyboard) whole.current?.querySelector('input')?.focus();
    control.onChange(chosen.filter((other) => other !== id));
  }

  return (
    <Stack ref={whole} gap="2">
      <Field {...frame}>{children({ ref, value: null, onChange: add }, chosen)}</Field>
      <Flex wrap="wrap" gap="1.5" hidden={chosen.length === 0}>
        {chosen.map((id) => (
          <Button
            key={id}
            variant="subtle"
            h="auto"
            minH="control"
            maxW="full"
            whiteSpace="normal"
            aria-label={t('removeUser', { name: nameOf(id) })}
            onClick={({ detail }) => remove(id, detail === 0)}
          >
            {nameOf(id)}
            <X />
          </Button>
        ))}
      </Flex>
    </Stack>
  );
}

export function DepartmentsField(bound: Bound) {
  const t = useText(messages);
  return (
    <GroupsField {...bound} hint={t('departmentsHint')} nameOf={useGroups().departmentName}>
      {(adding) => <DepartmentPicker {...adding} placeholder={t('addDepartment')} />}
    </GroupsField>
  );
}

export function RolesField(bound: Bound) {
  const t = useText(messages);
  const { roles, roleName } = useGroups();
  const offered = (chosen: readonly string[]) =>
    roles
      .filter(({ id, status }) => status === 1 && !chosen.includes(id))
      .map(({ id }) => ({ value: id, label: roleName(id) }));
  return (
    <GroupsField {...bound} hint={t('rolesHint')} nameOf={roleName}>
      {(adding, chosen) => (
        <Picker {...adding} options={offered(chosen)} search={searchOptions} placeholder={t('addRole')} />
      )}
    </GroupsField>
  );
}
