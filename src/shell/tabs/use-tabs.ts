import { useRouter } from '@tanstack/react-router';
import { useEffect, useMemo, useState } from 'react';
import { useLanguage } from '@/i18n/messages';
import { titleOf, usePageTree } from '@/session/pages';
import { confirmDiscard, hasUnsaved } from '@/ui/unsaved';
import { closedBy, type Closing, type OpenTab, type Place, tabViews, type TabView, visit } from './tab-list';

export type Tabs = ReturnType<typeof useTabs>;

const mayDrop = async (paths: readonly string[]) => !hasUnsaved(paths) || confirmDiscard();

/** The open tabs. `here` is the router's place; it is absent on the way through a redirect. */
export function useTabs(here: Place | undefined) {
  const { history } = useRouter();
  const tree = usePageTree();
  const language = useLanguage();
  const [state, setState] = useState<{ open: OpenTab[]; at?: Place }>({ open: [] });

  // During render: in an effect, the view would first fetch with its tab's old query.
  if (here && here !== state.at) setState({ open: visit(state.open, here), at: here });

  const tabs = useMemo(() => tabViews(state.open, tree), [state.open, tree]);
  const active = tabs.find(({ path }) => path === state.at?.path);

  const isLost = !active && state.open.some(({ path }) => path === state.at?.path);
  useEffect(() => {
    if (isLost) history.replace('/401');
  }, [isLost, history]);

  async function close(closing: Closing, tab: TabView) {
    const paths = closedBy(closing, tabs, tab.path);
    if (!(await mayDrop(paths))) return;
    setState((now) => ({ ...now, open: now.open.filter(({ path }) => !paths.includes(path)) }));
    if (!active || !paths.includes(active.path)) return;
    const remaining = tabs.filter(({ path }) => !paths.includes(path));
    history.push((remaining.includes(tab) ? tab : remaining.at(-1))?.fullPath ?? '/');
  }

  async function refresh(tab: TabView) {
    if (!(await mayDrop([tab.path]))) return;
    const remount = (other: OpenTab) =>
      other.path === tab.path ? { ...other, mount: other.mount + 1 } : other;
    setState((now) => ({ ...now, open: now.open.map(remount) }));
    history[tab === active ? 'replace' : 'push'](`/redirect${tab.fullPath}`);
  }

  return {
    tabs,
    active,
    visited: (tab: TabView) => state.open.some(({ path }) => path === tab.path),
    titleOf: (tab: TabView) => tab.ownTitle || titleOf(tab.page, language),
    close: (closing: Closing, tab: TabView) => void close(closing, tab),
    refresh: (tab: TabView) => void refresh(tab),
  };
}
