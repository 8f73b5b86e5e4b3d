import { act, renderHook } from '@testing-library/react';
import { expect, test } from 'vitest';
import { device } from './device';
import { useChangesAfter } from './react';
import { createReplica } from './replica';

const change = (resource, nickname) => ({ resource, recordId: '1', action: 'update', body: { nickname } });

test("a list's changes stay the same value until one of its own differs", async () => {
  let entries = [change('users', 'Kim')];
  const outbox = {
    list: () => Promise.resolve({ entries: [...entries], confirmed: [], files: [], others: [] }),
  };
  const replica = createReplica({ outbox, resources: [] });
  replica.store.subscribe((state) => device.setState(state));
  await replica.reload();
  const { result } = renderHook(() => useChangesAfter(0, 'users'));
  const first = result.current;

  entries = [...entries, change('roles', 'Pilot')];
  await act(() => replica.reload());
  expect(result.current).toBe(first);

  entries = [change('users', 'Lee')];
  await act(() => replica.reload());
  expect(result.current).toEqual(entries);
});
