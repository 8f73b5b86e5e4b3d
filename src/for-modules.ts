// All that a module's cells.tsx imports, as `#outpost/console`. Later releases keep these names.

export type { CellProps, Cells } from './records/coded-cells';
export { useLanguage } from './i18n/messages';
export { Tag } from './ui/tag';
export { Muted } from './ui/text';
export { useNow } from './ui/use-now';
