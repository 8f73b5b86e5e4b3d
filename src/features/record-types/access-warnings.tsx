import { useQueries } from '@tanstack/react-query';
import { say } from '#contract/language';
import { dataScopes } from '#contract/roles';
import { useLanguage, useText } from '@/i18n/messages';
import { Warning } from '@/ui/warning';
import { accessMessages } from './access-messages';
import { actionsOf } from './actions';
import { currentFields } from './changes';
import { useEditor } from './editor-context';
import { grantsQuery } from './reads';

interface Role {
  roleId: string;
  name: string;
  dataScope: number;
  /** The actions that it would have once the draft is saved. */
  held: readonly string[];
}

/** Names the roles that are given something which they could not use. */
export function AccessWarnings({ roles }: { roles: readonly Role[] }) {
  const t = useText(accessMessages);
  const language = useLanguage();
  const { definition, saved, types } = useEditor();

  const checksOthers = actionsOf(definition)
    .filter(({ id, isWorkers }) => !isWorkers && !['delete', 'import', 'export'].includes(id))
    .map(({ id }) => id);
  const narrow = roles
    .filter(
      ({ dataScope, held }) => dataScope === dataScopes.self && held.some((id) => checksOthers.includes(id)),
    )
    .map(({ name }) => t('scopeTooNarrow', { name }));

  const linkedKeys = currentFields(definition).flatMap((field) => (field.kind === 'link' ? field.to : []));
  const linked = types
    .map((type) => type.definition)
    .filter(({ key }) => linkedKeys.includes(key) && key !== saved?.definition.key);
  const linkedGrants = useQueries({ queries: linked.map(({ key }) => grantsQuery(key)) });
  const fillers = roles.filter(({ held }) => held.includes('add') || held.includes('edit'));
  const unlinkable = linked.flatMap((target, at) => {
    const barred = linkedGrants[at]?.data?.data.filter(({ actions }) => !actions.includes('query'));
    return fillers
      .filter(({ roleId }) => barred?.some((grant) => grant.roleId === roleId))
      .map(({ name }) => t('cannotLink', { name, target: say(target.name, language) }));
  });

  return <Warning lines={[...narrow, ...unlinkable]} />;
}
