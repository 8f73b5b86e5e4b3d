import { useEffect } from 'react';
import { setPreference, usePreferences } from '@/preferences/preferences';
import { useIsMobile } from '@/preferences/screen';
import type { PageNode } from '@/session/pages';
import { sectionOf, useMenuEntries } from './menu-entries';

/** Where the menu's entries go. The chosen section comes from the page, so it always matches the address. */
export function useLayout(page: PageNode | undefined) {
  const entries = useMenuEntries();
  const { layout: preferred, activeTopMenuPath } = usePreferences();
  const layout = useIsMobile() ? ('drawer' as const) : preferred;

  const own = entries.map((entry) => sectionOf(entry.page)).find((path) => page && path === sectionOf(page));
  useEffect(() => {
    if (own && layout === 'mix') setPreference('activeTopMenuPath', own);
  }, [own, layout]);
  // A page that is in no section, such as the profile, leaves the sidebar as it was.
  const section = own ?? (layout === 'mix' ? activeTopMenuPath : undefined);

  const inSection = entries.find((entry) => sectionOf(entry.page) === section)?.children ?? [];
  const beside = { left: entries, mix: inSection, top: [], drawer: [] }[layout];
  return { layout, entries, section, beside };
}
