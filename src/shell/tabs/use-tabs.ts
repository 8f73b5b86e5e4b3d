import { useRouter } from '@tanstack/react-router';
import { useEffect, useMemo, useState } from 'react';
import { useLanguage } from '@/i18n/messages';
import { type PageNode, titleOf, usePageTree } from '@/session/pages';
import { addressOf, detourTo } from '@/ui/address';
import { mayDrop } from '@/ui/unsaved';
import { restoreTabs, storeTabs } from './stored-tabs';
import {
  closedBy,
  type Closing,
  movedTo,
  type OpenTab,
  type Place,
  tabViews,
  type TabView,
  visit,
} from './tab-list';

export type Tabs = ReturnType<typeof useTabs>;

interface State {
  open: OpenTab[];
  /** The routes of which the tabs last heard. */
  tree: readonly PageNode[];
  /** The router's place, which is behind `activePath` for a moment after a page has moved. */
  at?: Place;
  activePath?: string | undefined;
}

function followMoves(state: State, tree: readonly PageNode[]): State {
  const now = (path: string) => movedTo(path, state.tree, tree);
  const open = state.open.map((tab) =>
    now(tab.path) === tab.path ? tab : { ...tab, path: now(tab.path), movedFrom: tab.movedFrom ?? tab.path },
  );
  return { ...state, open, tree, activePath: state.activePath && now(state.activePath) };
}

/** The open tabs. `here` is the router's place; it is absent on the way through a redirect. */
export function useTabs(here: Place | undefined) {
  const { history } = useRouter();
  const tree = usePageTree();
  const language = useLanguage();
  const [state, setState] = useState<State>(() => ({ open: restoreTabs(), tree }));
  useEffect(() => storeTabs(state.open), [state.open]);

  // During render: in an effect, the view would first fetch with its tab's old query.
  if (tree !== state.tree) setState(followMoves(state, tree));
  else if (here && here !== state.at)
    setState({ open: visit(state.open, here), tree, at: here, activePath: here.path });

  const tabs = useMemo(() => tabViews(state.open, tree), [state.open, tree]);
  const active = tabs.find(({ path }) => path === state.activePath);

  const isLost = !active && state.open.some(({ path }) => path === state.activePath);
  const hasMoved = active && active.path !== state.at?.path;
  const goTo = isLost ? addressOf('/401') : hasMoved && active.fullPath;
  useEffect(() => {
    if (goTo) history.replace(goTo);
  }, [goTo, history]);

  async function close(closing: Closing, tab: TabView) {
    const paths = closedBy(closing, tabs, tab.path);
    if (!(await mayDrop(paths))) return;
    setState((now) => ({ ...now, open: now.open.filter(({ path }) => !paths.includes(path)) }));
    if (!active || !paths.includes(active.path)) return;
    const remaining = tabs.filter(({ path }) => !paths.includes(path));
    history.push(remaining.at(-1)?.fullPath ?? addressOf('/'));
  }

  async function refresh(tab: TabView) {
    if (!(await mayDrop([tab.path]))) return;
    const remount = (other: OpenTab) =>
      other.path === tab.path ? { ...other, mount: other.mount + 1 } : other;
    setState((now) => ({ ...now, open: now.open.map(remount) }));
    history[tab === active ? 'replace' : 'push'](detourTo(tab.fullPath));
  }

  return {
    tabs,
    active,
    visited: (tab: TabView) => state.open.some(({ path, restored }) => path === tab.path && !restored),
    titleOf: (tab: TabView) => tab.ownTitle || titleOf(tab.page, language),
    close: (closing: Closing, tab: TabView) => void close(closing, tab),
    refresh: (tab: TabView) => void refresh(tab),
  };
}
