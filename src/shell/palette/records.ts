import { FileText } from 'lucide-react';
import { useLayoutEffect, useMemo, useState } from 'react';
import { fold } from '#contract/fold';
import { limits } from '#contract/limits';
import { keywordTest, searchableOf } from '#contract/text/search';
import type { Collection } from '@/manage/collection';
import { useRegistry } from '@/manage/registry';
import { useFoundOnServer, withRest } from '@/manage/use-found-on-server';
import { linkTo } from '@/manage/view';
import { watchList } from '@/offline/lists/watch';
import type { Fields } from '@/offline/outbox/entry';
import type { Identified } from '@/offline/overlay';
import { useDevice } from '@/offline/react';
import { usePageTree } from '@/session/pages';
import { useOpenLink } from '../tabs/links';
import type { Command } from './commands';

const perCollection = 5;

type Row = Identified & Fields;

interface Search {
  resource: string;
  test: (row: Row) => boolean;
  limit?: number;
}

/** Why a list may have matches that are not shown: it is still being searched, or the device lacks some of it. */
type Gap = 'searching' | 'incomplete' | undefined;

/**
 * Gives each search's matches so far. Each list answers in its own time, and a large one is searched in storage. The
 * device holds only what its user may list.
 */
function useMatches(searches: readonly Search[]) {
  const lists = useDevice((state) => state.lists);
  const heads = useDevice((state) => state.heads);
  const [found, setFound] = useState<
    Partial<Record<string, Pick<Search, 'test'> & { rows: readonly Row[] }>>
  >({});

  useLayoutEffect(() => {
    if (!lists) return undefined;
    const stops = searches.map(({ resource, ...search }) =>
      watchList(
        lists,
        resource,
        (_, signal) => lists.find<Row>(resource, { ...search, signal }),
        (rows = []) => setFound((before) => ({ ...before, [resource]: { rows, test: search.test } })),
      ),
    );
    return () => stops.forEach((stop) => stop());
  }, [lists, searches]);

  return {
    // The matches of the last keystroke stay until the next are there, but Enter must not open one that no longer fits.
    matchesOf: ({ resource, test }: Search) => found[resource]?.rows.filter(test) ?? [],

    gapOf: ({ resource, test }: Search): Gap => {
      const head = heads[resource];
      // No such list is kept, as with another vendor's server.
      if (head === undefined) return undefined;
      if (head?.state !== 'complete') return 'incomplete';
      // A list of one chunk answers before anyone could read that it is being searched.
      return head.total > limits.syncRows && found[resource]?.test !== test ? 'searching' : undefined;
    },
  };
}

/** The first few matches in each list. */
export function useRecordGroups(collections: readonly Collection[], typed: string) {
  const openLink = useOpenLink();
  const tree = usePageTree();
  const searches = useMemo(() => {
    const [wanted, hasKeywords] = [fold(typed.trim()), keywordTest(typed)];
    return collections.flatMap((collection) => {
      const link = linkTo(tree, collection.view);
      if (!wanted || !hasKeywords || !link) return [];
      // A built-in record's name is shown translated, and stored in English.
      const test = (row: Row) =>
        hasKeywords(searchableOf(row, collection.searched(row))) ||
        fold(collection.nameOf(row)).includes(wanted);
      return { resource: collection.resource, test, limit: perCollection, collection, link };
    });
  }, [collections, typed, tree]);
  const { matchesOf, gapOf } = useMatches(searches);
  const onServer = useFoundOnServer(
    searches.map(({ collection }) => collection),
    typed,
    perCollection,
  );

  return searches.map((search) => {
    const { collection, link } = search;
    const { unique } = collection;
    const { page, isSearching } = onServer(search.resource);
    const rows = withRest(matchesOf(search), page?.list).slice(0, perCollection);
    const commands = rows.map((row): Command => {
      const label = collection.nameOf(row);
      const address = collection.addressOf?.(row.id);
      if (address)
        return {
          id: row.id,
          label,
          note: collection.noteOf?.(row),
          Icon: FileText,
          run: () => openLink(address),
        };
      const keywords = unique ? String(row[unique]) : collection.searched(row)[0];
      const run = () => openLink(link({ ...collection.searchFor?.(row), keywords }));
      return {
        id: row.id,
        label,
        note: unique && keywords !== label ? keywords : undefined,
        Icon: FileText,
        run,
      };
    });
    const ownGap = gapOf(search) ?? (collection.isPartlyKept ? 'incomplete' : undefined);
    const gap: Gap = isSearching ? 'searching' : page ? undefined : ownGap;
    return { label: collection.messages.t('plural'), commands, gap };
  });
}

/** The latest few matches in what everyone keeps, such as their own notices. */
export function useFeedGroups(typed: string) {
  const openLink = useOpenLink();
  const { feeds } = useRegistry();
  const searches = useMemo(() => {
    const wanted = fold(typed.trim());
    return feeds
      .filter((feed) => wanted && 'findable' in feed)
      .map((feed) => ({
        resource: feed.resource,
        test: (row: Row) => fold(feed.findable?.(row).label ?? '').includes(wanted),
        feed,
      }));
  }, [feeds, typed]);
  const { matchesOf, gapOf } = useMatches(searches);

  return searches.map((search) => ({
    label: search.feed.messages.t('plural'),
    gap: gapOf(search),
    commands: matchesOf(search)
      .slice(-perCollection)
      .flatMap((row) => search.feed.findable?.(row) ?? [])
      .map(({ label, href }): Command => ({ id: href, label, Icon: FileText, run: () => openLink(href) })),
  }));
}
