import { useState } from 'react';
import { useListPage, useRowsById } from '@/offline/list-hooks';
import type { Identified } from '@/offline/overlay';
import { type Listing, type ListQuery, matching } from '@/offline/select';
import { mostOffered } from '@/sync/options/people';

/** For a picker: the rows of a list on the device that match what is typed, and the one whose id is `value`. */
export function useListSearch<Row extends Identified>(
  resource: string,
  listing: Listing<Row, ListQuery<Row>>,
  value: string | null,
) {
  const [typed, onType] = useState<string | null>(null);
  const query = { pageNum: 1, pageSize: mostOffered, keywords: typed ?? '' };
  const { page, opening } = useListPage(resource, query, listing);
  const chosen = useRowsById<Row>(resource, value ? [value] : []).rows?.get(value ?? '');
  // The last page stays until the next is there. Enter must not pick from it one that no longer matches.
  const matches = page?.list.filter(matching(query, listing)) ?? [];
  return { typed, onType, page, opening, matches, chosen };
}
