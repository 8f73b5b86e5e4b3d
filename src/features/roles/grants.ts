import { type MenuOption, menuTypes } from '#contract/menus';
import { flatten } from '#contract/tree';

export type Granted = ReadonlySet<string>;

export const idsIn = (node: MenuOption) => flatten([node]).map(({ value }) => value);

export function stateOf(node: MenuOption, granted: Granted) {
  const ids = idsIn(node);
  const held = ids.filter((id) => granted.has(id));
  return held.length === 0 ? 'none' : held.length === ids.length ? 'all' : 'mixed';
}

/** A page can be held by itself, which is how a role gets to read it. A directory is held for what is in it. */
export const standsAlone = ({ type, children }: MenuOption) => !children || type === menuTypes.page;

/** Sets some rows, then grants whatever is above a granted one and drops the directories left empty. */
export function withGrants(
  tree: readonly MenuOption[],
  granted: Granted,
  ids: readonly string[],
  on: boolean,
): string[] {
  function heldIn(node: MenuOption): string[] {
    const below = (node.children ?? []).flatMap(heldIn);
    const wanted = ids.includes(node.value) ? on : granted.has(node.value);
    return below.length > 0 || (wanted && standsAlone(node)) ? [node.value, ...below] : [];
  }
  return tree.flatMap(heldIn).toSorted();
}
