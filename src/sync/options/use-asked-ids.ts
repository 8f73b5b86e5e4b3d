import { useMemo, useState } from 'react';

/**
 * For a component that learns which records it needs only as it draws. `ask(id)` says whether the id is among `ids`;
 * if not, it is added and the component drawn again.
 */
export function useAskedIds() {
  const [asked, setAsked] = useState<ReadonlySet<string>>(new Set());
  return {
    ids: useMemo(() => [...asked], [asked]),
    ask: (id: string) => {
      if (asked.has(id)) return true;
      // A child may be the one who asks, and React lets no component change another's state while it draws.
      queueMicrotask(() => setAsked((before) => (before.has(id) ? before : new Set(before).add(id))));
      return false;
    },
  };
}
