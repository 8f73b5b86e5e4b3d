import { type Menu, menuApi } from '#contract/menus';
import { flatten, subtree } from '#contract/tree';
import { builtInView } from '#contract/views';
import type { ActionOptions } from '@/actions/action';
import { call } from '@/api/client';
import { isOffered } from '@/api/features';
import { roleLabel } from '@/features/roles/queries';
import { currentLanguage, inLanguage } from '@/i18n/messages';
import { messages } from './messages';

const { t } = messages;
const permsShown = 6;

const particularUses = new Map<string, 'builtInLog' | 'builtInItems'>([
  ['system/log/index', 'builtInLog'],
  ['system/dict/dict-item', 'builtInItems'],
]);

const joined = (texts: readonly string[]) => texts.join(currentLanguage() === 'en' ? ', ' : '、');

const nameOf = ({ name, nameEn }: Menu) => inLanguage(currentLanguage(), name, nameEn);

/** What would be lost with these menus and all below them. From the server, since a role may have changed. */
export async function usesOfMenus(ids: readonly string[], options: ActionOptions) {
  const [tree, roles] = await Promise.all([
    call(menuApi.tree, {}, options),
    isOffered(menuApi.holders) ? call(menuApi.holders, {}, options) : [],
  ]);
  const all = flatten(tree);
  const going = new Set(ids.flatMap((id) => [...subtree(all, id)]));
  const doomed = all.filter(({ id }) => going.has(id));
  const isLast = (menu: Menu, field: 'component' | 'perm') =>
    !all.some((other) => !going.has(other.id) && other[field] === menu[field]);

  const builtIn = doomed.filter((menu) => {
    const view = builtInView(menu.component);
    return view && (view.routeName === menu.routeName || isLast(menu, 'component'));
  });
  const plain = builtIn.filter(({ component }) => !particularUses.has(component));
  const losers = roles.filter(({ menuIds }) => menuIds.some((id) => going.has(id)));
  const perms = [
    ...new Set(doomed.filter((menu) => menu.perm && isLast(menu, 'perm')).map(({ perm }) => perm)),
  ];

  return [
    plain.length > 0 && t('builtIn', { count: plain.length, names: joined(plain.map(nameOf)) }),
    ...builtIn.map((menu) => {
      const use = particularUses.get(menu.component);
      return use !== undefined && t(use, { name: nameOf(menu) });
    }),
    losers.length > 0 &&
      t('heldBy', { count: losers.length, roles: joined(losers.map(({ name }) => roleLabel(name))) }),
    perms.length > 0 &&
      t('lastToGive', {
        perms: joined(perms.length > permsShown ? [...perms.slice(0, permsShown), '…'] : perms),
      }),
  ].filter((line) => line !== false);
}
