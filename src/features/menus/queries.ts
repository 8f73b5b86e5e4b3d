import * as z from 'zod/mini';
import { checkedMenuForm } from '#contract/menu-rules';
import { menuApi, type MenuForm, menuTypes } from '#contract/menus';
import { rootId } from '#contract/tree';
import { currentLanguage, inLanguage, useText } from '@/i18n/messages';
import type { Collection } from '@/manage/collection';
import { manageMessages } from '@/manage/messages';
import { listParams } from '@/manage/view';
import { useAllRows } from '@/offline/list-hooks';
import { collectionMessages as messages } from './collection-messages';

export const menusView = {
  components: ['system/menu/index'],
  label: () => messages.t('plural'),
  search: z.object(
    listParams([
      'name',
      'nameEn',
      'type',
      'routeName',
      'routePath',
      'component',
      'perm',
      'sort',
      'createTime',
    ]),
  ),
};

const nameOf = ({ name, nameEn }: MenuForm) => inLanguage(currentLanguage(), name, nameEn);

export const menus: Collection<MenuForm> = {
  resource: 'menus',
  view: menusView,
  // Another vendor's server sends null for what a row does not have.
  searched: ({ name, nameEn, perm }) => [name, nameEn, perm].filter(Boolean),
  perm: menuApi.tree.access,
  api: menuApi,
  form: checkedMenuForm(),
  blank: {
    parentId: rootId,
    type: menuTypes.page,
    name: '',
    nameEn: '',
    routeName: '',
    routePath: '',
    component: '',
    perm: '',
    icon: '',
    redirect: '',
    params: [],
    sort: 1,
    visible: 1,
    keepAlive: 1,
    alwaysShow: 0,
  },
  messages,
  nameOf,
  usesOf: async (drafts, options) =>
    (await import('./uses')).usesOfMenus(
      drafts.map(({ id }) => id),
      options,
    ),
  // A menu decides who may do what, which must not change hours after its author looked.
  onlineOnly: 'all',
  useNames() {
    const t = useText(messages);
    const { rows } = useAllRows<MenuForm & { id: string }>('menus');
    const yesOrNo = (flag: number) => manageMessages.t(flag ? 'yes' : 'no');
    return {
      parentId: (id) => (id === rootId ? t('topLevel') : rows?.filter((row) => row.id === id).map(nameOf)[0]),
      type: (type) => t(`type${type}`),
      params: (pairs) =>
        pairs.map(({ key, value }) => `${key} = ${value}`).join(', ') || manageMessages.t('empty'),
      visible: yesOrNo,
      keepAlive: yesOrNo,
      alwaysShow: yesOrNo,
    };
  },
};
