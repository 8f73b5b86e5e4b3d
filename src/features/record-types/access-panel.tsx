import { Box } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { optionOf } from '#contract/fields/choice';
import { say } from '#contract/language';
import { actionsAfter } from '#contract/record-types';
import { dataScopeField } from '#contract/roles';
import { LoadError } from '@/actions/load-error';
import { useRoleLabel } from '@/features/roles/queries';
import { useLanguage, useText } from '@/i18n/messages';
import { useCan } from '@/session/can';
import { FormError } from '@/ui/field';
import { Skeleton } from '@/ui/placeholder';
import { styled } from '@/ui/styled';
import { Muted } from '@/ui/text';
import { accessMessages } from './access-messages';
import { AccessWarnings } from './access-warnings';
import { actionsOf, type Preset, presets } from './actions';
import { useEditor } from './editor-context';
import { Group, Tick } from './inputs';
import { isSame } from './merge';
import { grantsQuery } from './reads';
import { SelectInput } from './selects';

const Grid = styled('div', {
  base: {
    position: 'relative',
    overflowX: 'auto',
    borderWidth: '1px',
    borderRadius: 'md',
    '& table': { w: 'full' },
    '& th, & td': { px: '1', py: '1.5', textAlign: 'center' },
    '& thead th': {
      minW: '10',
      wordBreak: 'keep-all',
      h: '10',
      bg: 'bg.subtle',
      color: 'fg.muted',
      fontSize: 'sm',
      fontWeight: 'medium',
    },
    '& tbody :is(th, td)': { borderTopWidth: '1px', bg: 'bg' },
    '& tr > :nth-child(-n + 2)': { textAlign: 'start' },
    '& tr > th:first-of-type': { position: 'sticky', left: 0, minW: '8rem', ps: '4', fontWeight: 'medium' },
    '& label': { display: 'grid', placeItems: 'center', minW: 'control', h: 'control' },
  },
});

const presetNames = Object.keys(presets) as Preset[];

function RoleGrid() {
  const t = useText(accessMessages);
  const language = useLanguage();
  const roleLabel = useRoleLabel();
  const { definition, saved, grants, change, nameOf, mistakeAt, maySave } = useEditor();
  const mayGrant = useCan()('sys:role:assign') && maySave;
  const { data, error, refetch } = useQuery(grantsQuery(saved?.definition.key));
  if (!data && !error) return <Skeleton rows={3} />;
  if (!data) return <LoadError error={error} retry={refetch} />;

  const actions = actionsOf(definition);
  const idsWhere = (test: (action: (typeof actions)[number]) => boolean) =>
    actions.filter(test).map(({ id }) => id);
  const savedIds = saved ? actionsOf(saved.definition).map(({ id }) => id) : [];
  const roles = data.data.map((role) => {
    const untouched = idsWhere(({ id }) =>
      savedIds.includes(id) ? role.actions.includes(id) : role.getsNewActions,
    );
    const grant = grants.find(({ roleId }) => roleId === role.roleId);
    const given = grant ? actionsAfter(grant, untouched) : untouched;
    const held = idsWhere(({ id }) => given.includes(id));
    function set(next: string[]) {
      const others = grants.filter(({ roleId }) => roleId !== role.roleId);

      const changed = { roleId: role.roleId, actions: next, base: untouched };
      change({ grants: isSame(next, untouched) ? others : [...others, changed] });
    }
    /** Nothing can be done without viewing, so that comes with any other action and takes them all along. */
    const tick = (action: string, on: boolean) =>
      set(
        idsWhere(({ id }) =>
          on
            ? id === action || id === 'query' || held.includes(id)
            : action !== 'query' && id !== action && held.includes(id),
        ),
      );
    return { ...role, name: roleLabel(role.name), held, set, tick, isLocked: !mayGrant || !role.editable };
  });

  return (
    <>
      <FormError>{mistakeAt('grants')}</FormError>
      {!mayGrant && <Muted>{t('mayNotGrant')}</Muted>}
      <Grid role="region" aria-label={t('rolesAndActions')} tabIndex={0}>
        <table aria-label={t('whoGetsIt')}>
          <thead>
            <tr>
              <th scope="col">{t('roleAndScope')}</th>
              <th scope="col">{t('preset')}</th>
              {actions.map(({ id, label }) => (
                <th key={id} scope="col">
                  {nameOf(label, language)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {roles.map(({ roleId, name, dataScope, held, set, tick, isLocked }) => (
              <tr key={roleId}>
                <th scope="row">
                  {name}{' '}
                  <Muted fontWeight="normal">
                    {say(optionOf(dataScopeField, dataScope)?.label ?? { en: '' }, language)}
                  </Muted>
                </th>
                <td>
                  <Box w="8.5rem">
                    <SelectInput
                      name={t('presetOf', { name })}
                      unlisted={t('custom')}
                      disabled={isLocked}
                      options={presetNames.map((preset) => [preset, t(preset)])}
                      value={presetNames.find((preset) => isSame(idsWhere(presets[preset]), held))}
                      onChange={(preset = 'noAccess') => set(idsWhere(presets[preset]))}
                    />
                  </Box>
                </td>
                {actions.map(({ id, label }) => (
                  <td key={id}>
                    <label>
                      <input
                        type="checkbox"
                        aria-label={t('actionOf', { name, action: nameOf(label, language) })}
                        disabled={isLocked}
                        checked={held.includes(id)}
                        onChange={({ target }) => tick(id, target.checked)}
                      />
                    </label>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Grid>
      <AccessWarnings roles={roles} />
    </>
  );
}

export function AccessPanel() {
  const t = useText(accessMessages);
  const { definition, edit, isFixed } = useEditor();
  return (
    <Group title={t('whoGetsIt')} hint={t('accessHint')}>
      <RoleGrid />
      <Tick
        label={t('shared')}
        hint={t('sharedHint')}
        disabled={isFixed}
        value={definition.shared}
        onChange={(shared) => edit((draft) => ({ ...draft, shared }))}
      />
    </Group>
  );
}
