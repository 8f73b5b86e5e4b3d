import { bringsPage } from '#contract/menu-grants';
import { type MenuOption, menuTypes } from '#contract/menus';
import { flatten } from '#contract/tree';

export type Granted = ReadonlySet<string>;

export const isButton = ({ type }: MenuOption) => type === menuTypes.button;

/** A page can be held by itself, which is how a role gets to read it. A directory is held for what is in it. */
export const standsAlone = ({ type, children }: MenuOption) => !children || type === menuTypes.page;

export const idsOf = (rows: readonly MenuOption[]) => rows.map(({ value }) => value);

export function stateOf(node: MenuOption, granted: Granted) {
  const ids = idsOf(flatten([node]).filter(standsAlone));
  const held = ids.filter((id) => granted.has(id));
  return held.length === 0 ? 'none' : held.length === ids.length ? 'all' : 'mixed';
}

/** Sets some rows, and grants the page of an action that needs it. A directory is held if anything in it is. */
export function withGrants(
  tree: readonly MenuOption[],
  granted: Granted,
  ids: readonly string[],
  on: boolean,
): string[] {
  const changed = new Set(ids);
  function heldIn(node: MenuOption): string[] {
    const { value } = node;
    const children = node.children ?? [];
    const below = children.flatMap(heldIn);
    const isBrought = on && children.some((child) => changed.has(child.value) && bringsPage(child, node));
    const isWanted = isBrought || (changed.has(value) ? on : granted.has(value));
    return (standsAlone(node) ? isWanted : below.length > 0) ? [value, ...below] : below;
  }
  return tree.flatMap(heldIn).toSorted();
}

/** Only what has a tick of its own. A directory sent along may meanwhile have been made a page. */
export function tickedAmong(tree: readonly MenuOption[], ids: readonly string[]) {
  const ticked = new Set(ids);
  return idsOf(flatten(tree).filter((row) => standsAlone(row) && ticked.has(row.value)));
}
