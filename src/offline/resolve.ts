import type { Conflict } from '#contract/codes';
import type { Fields } from './entry';

/**
 * An edit restated after a conflict. The clashing fields are now based on the colleague's values, so a
 * third change to one of them would be a conflict again. `theirs` names the fields that give way.
 */
export function rebase<Form extends Fields>(
  edit: { form: Form; base: Form },
  { current, conflicts }: Conflict,
  theirs: ReadonlySet<string>,
) {
  const pick = (fields: Iterable<string>) =>
    Object.fromEntries([...fields].map((field) => [field, current[field]]));
  return { form: { ...edit.form, ...pick(theirs) }, base: { ...edit.base, ...pick(conflicts) } };
}
