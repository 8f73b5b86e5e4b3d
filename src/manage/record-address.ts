import { mainPageOf, type PageNode } from '@/session/pages';
import { addressAt } from '@/ui/address';
import type { Search } from '@/ui/tab';

/**
 * A record type's page, wherever the menu has it. Someone who may only add records has it at a fixed path.
 * @example typeAddress(usePageTree(), 'faults', { add: '1' })
 */
export const typeAddress = (tree: readonly PageNode[], typeKey: string, search?: Search) =>
  addressAt({ path: mainPageOf(tree, [`records/${typeKey}/index`])?.path ?? `/records/${typeKey}`, search });

/** The page of one record of a type. It stays where it is, wherever the menu puts the type's list. */
export const recordAddress = (typeKey: string, id: string) =>
  addressAt({ path: `/records/${typeKey}/${id}` });
