import { QueryObserver } from '@tanstack/react-query';
import { expect, onTestFinished, test, vi } from 'vitest';
import { backlog } from '@/offline/backlog';
import { queryClient, refetch, storedQuery } from './queries';

function readAt(updatedAt, fetch) {
  const query = storedQuery([crypto.randomUUID()], fetch);
  queryClient.setQueryData(query.queryKey, { data: 'old', seen: 0, at: updatedAt }, { updatedAt });
  return { query, data: () => queryClient.getQueryData(query.queryKey).data };
}

test.for([
  ['in the background', refetch],
  [
    'when a page shows it',
    (query) => onTestFinished(new QueryObserver(queryClient, query).subscribe(() => {})),
  ],
])('an answer from before the clock was set back is renewed %s', async ([, renew]) => {
  const { query, data } = readAt(Date.now() + 45 * 86_400_000, async () => 'new');
  await renew(query);
  await expect.poll(data).toBe('new');
});

test('a renewal that a closing page calls off stays due', async () => {
  const fetch = vi
    .fn()
    .mockReturnValueOnce(new Promise(() => {}))
    .mockResolvedValue('new');
  const { query, data } = readAt(Date.now(), fetch);
  const close = new QueryObserver(queryClient, { ...query, staleTime: Infinity }).subscribe(() => {});
  const renewing = refetch(query);
  await expect.poll(() => fetch).toHaveBeenCalled();
  close();
  await renewing;
  expect(backlog.state.getState().extras).toBe('outdated');

  await backlog.retry({ isOffline: false });
  expect([data(), backlog.state.getState().extras]).toEqual(['new', 'stored']);
});
