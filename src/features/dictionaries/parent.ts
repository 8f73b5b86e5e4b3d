import type { Dictionary } from '#contract/dictionaries';
import type { Marked } from '@/offline/overlay';

/** The dictionary of some items. A code can change hands while a change waits, so the id counts where it is known. */
export type Parent = { dictCode: string; dictId?: string | undefined };

/** Its code is the one that the server knows, as in the rows of its items. */
export const parentFrom = (dictionary: Marked<Dictionary>): Parent => ({
  dictId: dictionary.id,
  dictCode: (dictionary.saved ?? dictionary).dictCode,
});

export const isUnder = (item: Partial<Parent>, { dictId, dictCode }: Partial<Parent>) =>
  item.dictId && dictId ? item.dictId === dictId : item.dictCode === dictCode;

/** The dictionary that an address names, by its id or else by its code. */
export const findDictionary = (dictionaries: readonly Marked<Dictionary>[], address: Parent) =>
  dictionaries.find((dictionary) => isUnder(parentFrom(dictionary), address));
