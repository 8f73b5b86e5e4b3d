import { textOf } from '../../spreadsheets/sheet';
import type { Cells } from '../importer';

// Many rosters give a department's path as one column for each level.

const levels = ['一', '二', '三', '四', '五'].map((numeral, at) => ({
  id: `level-${at + 1}`,
  label: { en: `Department, level ${at + 1}`, zh: `${numeral}级部门` },
  headings: [`${at + 1}级部门`, `Level ${at + 1} department`],
}));

/** The columns that together fill this field with a path. */
export const levelParts = (field: string) => levels.map((level) => ({ ...level, field }));

/** Undefined if the file has no such columns. */
export function pathInLevels(cells: Cells) {
  const names = levels.flatMap(({ id }) => (cells[id] === undefined ? [] : textOf(cells[id])));
  return names.length > 0 ? names.filter((name) => !/^[-/]?$/.test(name)).join(' / ') : undefined;
}
