import { Button } from '@chakra-ui/react';
import { ListFilter } from 'lucide-react';
import type * as z from 'zod/mini';
import { say } from '#contract/language';
import { passwordStateField } from '#contract/users';
import { isOffered } from '@/api/features';
import { useRoleLabel, useRoleNames } from '@/features/roles/queries';
import { useLanguage, useText } from '@/i18n/messages';
import { ChoiceFilter } from '@/manage/filters';
import { manageMessages } from '@/manage/messages';
import type { Filters } from '@/manage/view';
import { Menu, MenuChoice, MenuSeparator } from '@/ui/menu';
import { messages } from './messages';
import type { usersView } from './queries';

interface Props {
  filters: Filters<z.output<typeof usersView.search>>;
}

export function RoleFilter({ filters }: Props) {
  const t = useText(messages);
  const names = useRoleNames();
  const roleLabel = useRoleLabel();
  const chosen = filters.values.roleIds;
  if (!filters.offers('roleIds')) return null;
  // A link may name a role that this user cannot list. The button must still show that the list is narrowed.
  const ids = [...new Set([...names.keys(), ...(chosen ? [chosen] : [])])];
  return (
    <ChoiceFilter
      label={t('role')}
      options={ids.map((id) => ({ value: id, label: roleLabel(names.get(id) ?? t('otherRole')) }))}
      value={chosen}
      onChange={(roleIds) => filters.set({ roleIds })}
    />
  );
}

/** Two filters in one menu: by the state of the password, and by whether they have ever signed in. */
export function SignInFilter({ filters }: Props) {
  const t = useText(messages);
  const any = { value: '', label: useText(manageMessages)('any') } as const;
  const language = useLanguage();
  if (!filters.offers('passwordState')) return null;

  const { passwordState, hasSignedIn } = filters.values;
  const states = passwordStateField.options
    .filter(
      ({ value }) =>
        value !== 'provider' || value === passwordState || isOffered({ feature: 'single-sign-on' }),
    )
    .map(({ value, label }) => ({ value, label: say(label, language) }));
  const histories = [
    { value: 'false', label: t('neverSignedIn') },
    { value: 'true', label: t('hasSignedIn') },
  ] as const;
  const chosen = [...states, ...histories].filter(
    ({ value }) => value === passwordState || value === hasSignedIn,
  );

  return (
    <Menu
      align="start"
      trigger={
        <Button variant={chosen.length > 0 ? 'subtle' : 'outline'}>
          <ListFilter />
          {t('signIn')}
          {chosen.length > 0 && `: ${chosen.map(({ label }) => label).join(' · ')}`}
        </Button>
      }
    >
      <MenuChoice
        label={say(passwordStateField.label, language)}
        options={[any, ...states]}
        value={passwordState ?? ''}
        onChange={(next) => filters.set({ passwordState: next || undefined })}
      />
      <MenuSeparator />
      <MenuChoice
        label={t('signIn')}
        options={[any, ...histories]}
        value={hasSignedIn ?? ''}
        onChange={(next) => filters.set({ hasSignedIn: next || undefined })}
      />
    </Menu>
  );
}
