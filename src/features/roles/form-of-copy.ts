import { fold } from '#contract/fold';
import { type NewRoleForm, type Role, roleList } from '#contract/roles';
import { messages } from './messages';
import { roles } from './queries';

const [nameField, codeField] = roleList.fields;

/** The characters kept free for what marks a name or a code as that of a copy. */
const room = 10;

/** What the form of a copy starts with. Its name and code fit their fields, and none of `others` has them. */
export function formOfCopy(role: Role, others: readonly Role[]): Partial<NewRoleForm> {
  const { dataScope, requiresTwoFactor, sort } = role;
  const taken = new Set(others.flatMap(({ name, code }) => [fold(name), fold(code)]));

  const [nameStart, codeStart] = [
    roles.nameOf(role).slice(0, nameField.maxLength - room),
    role.code.slice(0, codeField.maxLength - room),
  ];
  for (let number = 1; ; number++) {
    const suffix = number > 1 ? String(number) : '';
    const name = `${messages.t('copyName', { name: nameStart })} ${suffix}`.trim();
    const code = `${codeStart}_COPY${suffix}`;
    if (!taken.has(fold(name)) && !taken.has(fold(code)))
      return { name, code, dataScope, requiresTwoFactor, sort, copyOf: role.id };
  }
}
