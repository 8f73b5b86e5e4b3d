import { useEffect, useEffectEvent } from 'react';
import { useTab } from '@/ui/tab';

/** Names the tab of a page whose route stands for many, by the `title` in its address. */
export function useTabTitle(title: string) {
  const { search, setSearch } = useTab();
  const rename = useEffectEvent(() => setSearch({ title }));
  useEffect(() => {
    if (search.title !== title) rename();
  }, [search.title, title]);
}
