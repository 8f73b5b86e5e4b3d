import { createContext, use } from 'react';
import type { Address } from './address';

export type Search = Readonly<Record<string, string>>;

/** A view's own location. The router knows only the active tab's, which a hidden tab must not see. */
export interface Tab {
  path: string;
  /** The page's title in the reader's language. */
  title: string;
  search: Search;
  /** Changes parts of the query in place. An empty value removes its key. */
  setSearch: (patch: Readonly<Record<string, string | undefined>>) => void;
  navigate: (address: Address) => void;
}

export const TabContext = createContext<Tab | null>(null);

export function useTab() {
  const tab = use(TabContext);
  if (!tab) throw new Error('A view is shown inside a tab');
  return tab;
}

/** Strings only: a parser that guesses types would turn 007 into 7 and 12e3 into 12000. */
export const parseSearch = (query: string): Search => Object.fromEntries(new URLSearchParams(query));

export function stringifySearch(search: Readonly<Record<string, string | undefined>>) {
  const pairs = Object.entries(search).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return pairs.length > 0 ? `?${new URLSearchParams(pairs).toString()}` : '';
}
