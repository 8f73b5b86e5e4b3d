import { queryOptions } from '@tanstack/react-query';
import { dictionaryApi } from '#contract/dictionaries';
import { itemApi, type Term } from '#contract/dictionary-items';
import { call, client } from '@/api/client';
import { Unreachable } from '@/api/errors';
import { toRequest } from '@/api/request';
import { backlog } from '@/offline/backlog';
import { dictionaryStore, storedReads } from '@/offline/device';
import type { Read } from '@/offline/stored-reads';
import { isRefusal, queryClient, refetch } from '../queries';

/** One dictionary's items. Pushes and reconnects keep it current, so a mount has no need to ask. */
export const termsQuery = (code: string) =>
  queryOptions({
    queryKey: ['terms', code] as readonly unknown[],
    gcTime: Infinity,
    staleTime: Infinity,
    async queryFn({ signal }): Promise<Read<Term[]>> {
      const [{ seen }, keep] = await Promise.all([storedReads.token(), dictionaryStore.beginRead(code)]);
      const reply = await client.send(toRequest(itemApi.terms, { params: { code } }), { signal });
      if (reply.fromDevice) {
        // The worker answered for the network. The store knows how old that answer is.
        const stored = (await dictionaryStore.all()).get(code);
        if (!stored) throw new Unreachable('The dictionary is not on this device');
        return stored;
      }
      const read = { data: reply.data as Term[], seen, at: Date.now() };
      await keep(read);
      return read;
    },
  });

export function restoreDictionaries(stored: Awaited<ReturnType<typeof dictionaryStore.all>>) {
  for (const [code, read] of stored) queryClient.setQueryData(termsQuery(code).queryKey, read);
}

/** The old labels serve until the new ones have arrived. */
export async function reloadDictionary(code: string) {
  await dictionaryStore.invalidate(code);
  await refetch(termsQuery(code));
}

async function refetchAll() {
  const enabled = await call(dictionaryApi.options).catch((error: unknown) => {
    if (isRefusal(error)) return [];
    throw error;
  });
  const codes = new Set([...enabled.map(({ value }) => value), ...(await dictionaryStore.all()).keys()]);
  await Promise.all([...codes].map((code) => refetch(termsQuery(code))));
}

/** Every enabled dictionary, so that any page has its labels offline, and any that has since been disabled. */
export function prefetchDictionaries() {
  const hasSome = queryClient.getQueriesData({ queryKey: ['terms'] }).some(([, read]) => read);
  return backlog.fetch('dictionaries', hasSome ? 'outdated' : 'missing', refetchAll);
}
