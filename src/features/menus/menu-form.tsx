import { useWatch } from 'react-hook-form';
import { say } from '#contract/language';
import { moduleName } from '#contract/logs';
import { needsGrantingAnew } from '#contract/menu-grants';
import { checkedMenuForm } from '#contract/menu-rules';
import { type Menu, type MenuForm as Form, menuTypes } from '#contract/menus';
import { nest, rootId, subtree } from '#contract/tree';
import { isOffered } from '@/api/features';
import { treeOptions } from '@/fields/tree-options';
import { currentLanguage, useText } from '@/i18n/messages';
import type { FormProps } from '@/manage/collection';
import { ChoiceField, FlagField, PickerField, TextField } from '@/manage/fields';
import { NameFields } from '@/manage/name-fields';
import { RecordDrawer } from '@/manage/record-drawer';
import { useRegistry } from '@/manage/registry';
import { useRecordForm } from '@/manage/use-record-form';
import { sortRows } from '@/offline/select';
import { Muted } from '@/ui/text';
import { IconField, PagePermField, ParamsField } from './menu-fields';
import { messages } from './messages';
import { menus } from './queries';

/** The registry has no label for these, since the console's first download does without all of their code. */
const lateViews = [
  { value: 'system/record-type/index', feature: 'record-types' },
  { value: 'system/bin/index', feature: 'bin' },
  { value: 'system/device/index', feature: 'devices' },
] as const;

const { page, directory, link, button } = menuTypes;

export const holdsOthers = ({ type }: Pick<Menu, 'type'>) => type === page || type === directory;

export function MenuForm({ all = [], ...props }: FormProps<Form> & { all?: readonly Menu[] }) {
  const t = useText(messages);
  const { base } = props.draft;
  const record = useRecordForm({ ...menus, form: checkedMenuForm(base) }, props);
  const { field } = record;
  // A radio button gives text, until the schema has read it.
  const type = useWatch({ control: record.form.control, name: 'type', compute: Number });

  const perm = useWatch({ control: record.form.control, name: 'perm' });

  const own = subtree(all, props.draft.id);
  const named = sortRows(all, { field: 'sort', direction: 'ASC' }).map((menu) => ({
    ...menu,
    name: menus.nameOf(menu),
  }));
  const parents = [
    { value: rootId, label: t('topLevel') },
    ...treeOptions(nest(named), (menu) => holdsOthers(menu) && !own.has(menu.id)),
  ];
  const types = Object.values(menuTypes).map((value) => ({ value: String(value), label: t(`type${value}`) }));
  const views = [
    ...useRegistry().views.map(({ components: [value = ''], label }) => ({ value, label: label() })),
    ...lateViews
      .filter(isOffered)
      .map(({ value, feature }) => ({ value, label: say(moduleName(feature), currentLanguage()) })),
  ].map((view) => ({ ...view, path: view.value }));

  return (
    <RecordDrawer record={record}>
      <ChoiceField {...field('type')} options={types} />
      <PickerField {...field('parentId')} options={parents} />
      <NameFields
        main={field('name')}
        english={{ ...field('nameEn'), feature: 'english-text' }}
        chineseLabel={t('nameZh')}
      />
      {type === link && (
        <TextField
          name="routePath"
          label={t('address')}
          required
          inputMode="url"
          autoCapitalize="none"
          hint={t('addressHint')}
        />
      )}
      {(type === page || type === directory) && (
        <TextField {...field('routePath')} required autoCapitalize="none" hint={t('routePathHint')} />
      )}
      {type === directory && (
        <TextField {...field('redirect')} autoCapitalize="none" hint={t('redirectHint')} />
      )}
      {type === page && (
        <>
          <PickerField
            {...field('component')}
            required
            options={views}
            placeholder={t('chooseView')}
            fallbackLabel={props.draft.values.component}
          />
          <TextField {...field('routeName')} required hint={t('routeNameHint')} />
          <ParamsField />
          <PagePermField isNewPage={base?.type !== page} />
        </>
      )}
      {type === button && (
        <TextField {...field('perm')} required autoCapitalize="none" hint={t('buttonPermHint')} />
      )}
      <TextField {...field('sort')} inputMode="numeric" />
      {type !== button && (
        <>
          <IconField />
          <FlagField {...field('visible')} hint={t('visibleHint')} />
        </>
      )}
      {type === page && <FlagField {...field('keepAlive')} hint={t('keepAliveHint')} />}
      {(type === page || type === directory) && (
        <FlagField {...field('alwaysShow')} hint={t('alwaysShowHint')} />
      )}
      {(!base || needsGrantingAnew(base, { type, perm })) && <Muted>{t('grantIt')}</Muted>}
    </RecordDrawer>
  );
}
