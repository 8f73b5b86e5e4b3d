import { type Item, itemList, type ItemQuery } from '#contract/dictionary-items';
import type { Listing } from '@/offline/select';
import { listingOf } from '@/records/listing';
import { isUnder, type Parent } from './parent';

const described = listingOf<Item, ItemQuery & Parent>(itemList);

/** The device keeps the items of all dictionaries in one list, and a page shows those of one. */
export const itemListing: Listing<Item, ItemQuery & Parent> = {
  ...described,
  filter(query) {
    const passes = described.filter(query);
    return (row) => passes(row) && isUnder(row, query);
  },
};
