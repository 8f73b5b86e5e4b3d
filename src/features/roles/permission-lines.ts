import type { MenuOption } from '#contract/menus';
import { keywordFilter } from '#contract/text/search';
import { flatten } from '#contract/tree';
import { isButton } from './grants';

/** A directory or a page, as one row of the permission tree. */
interface Line {
  node: MenuOption;
  /** What the search leaves to tick in its branch. Ticking the branch must not grant what is out of sight. */
  found: MenuOption[];
  /** Its depth, its place among the lines of its parent, and how many those are. Each starts at 1. */
  level: number;
  position: number;
  siblings: number;
}

/** A row with its buttons, but not the pages under it. */
export const withButtons = (node: MenuOption) => [node, ...(node.children?.filter(isButton) ?? [])];

/** The children that get a line of their own. */
export const linesUnder = (node: MenuOption) => node.children?.filter((child) => !isButton(child)) ?? [];

/** The lines to show, top to bottom. A search looks into closed branches too. */
export function permissionLines(tree: readonly MenuOption[], typed: string, closed: ReadonlySet<string>) {
  const matches = keywordFilter<MenuOption>(typed, ({ label, labelEn = '', perm = '' }) => [
    label,
    labelEn,
    perm,
  ]);

  function foundIn(node: MenuOption, insideMatch: boolean): MenuOption[] {
    if (insideMatch || matches(node)) return flatten([node]);
    const own = withButtons(node);
    return [...(own.some(matches) ? own : []), ...linesUnder(node).flatMap((child) => foundIn(child, false))];
  }

  function linesOf(nodes: readonly MenuOption[], level: number, insideMatch: boolean): Line[] {
    const shown = nodes
      .map((node) => ({ node, found: foundIn(node, insideMatch) }))
      .filter(({ found }) => found.length > 0);
    return shown.flatMap(({ node, found }, at) => [
      { node, found, level, position: at + 1, siblings: shown.length },
      ...(typed || !closed.has(node.value)
        ? linesOf(linesUnder(node), level + 1, insideMatch || matches(node))
        : []),
    ]);
  }

  return linesOf(tree, 1, false);
}
