import { Box, Button, Flex } from '@chakra-ui/react';
import { CatchBoundary, type ErrorComponentProps, useRouter } from '@tanstack/react-router';
import { CircleAlert } from 'lucide-react';
import {
  Activity,
  type ComponentType,
  memo,
  Suspense,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { useRegistry } from '@/manage/registry';
import { Placeholder, Skeleton } from '@/ui/placeholder';
import { parseSearch, type Search, stringifySearch, type Tab, TabContext } from '@/ui/tab';
import { hasUnsaved, useHasUnsaved } from '@/ui/unsaved';
import { shellMessages } from '../messages';
import { useOpenLink } from './links';
import type { Tabs } from './use-tabs';

function Crashed({ reset }: ErrorComponentProps) {
  const t = useText(shellMessages);
  return (
    <Placeholder icon={CircleAlert} title={t('crashed')} text={t('crashedHint')}>
      <Flex gap="2">
        <Button onClick={reset}>{common.t('retry')}</Button>
        {/* A browser does not ask again for a script that failed to load. */}
        <Button onClick={() => location.reload()}>{common.t('reload')}</Button>
      </Flex>
    </Placeholder>
  );
}

interface PaneProps {
  path: string;
  search: Search;
  title: string;
  View: ComponentType;
}

/** Shows `View`. When the registry swaps or drops it, the old one stays for as long as its form holds unsaved text. */
function HeldView({ path, View }: Pick<PaneProps, 'path' | 'View'>) {
  const [Shown, setShown] = useState(() => View);
  const isHeld = useHasUnsaved(path);
  if (Shown !== View && !isHeld) setShown(() => View);
  return useMemo(() => <Shown />, [Shown]);
}

const Pane = memo(function Pane({ path, search, title, View }: PaneProps) {
  const router = useRouter();
  const navigate = useOpenLink();
  const scroller = useRef<HTMLDivElement>(null);

  /** The last query that the view set itself. */
  const ownQuery = useRef<string>(undefined);

  const tab = useMemo((): Tab => {
    const { history } = router;
    function setSearch(patch: Parameters<Tab['setSearch']>[0]) {
      // From the address and not from props, which lag behind when two changes come at once.
      const { pathname, search: query } = history.location;
      if (router.parseLocation(history.location).pathname.replace(/\/$/, '') !== path) return;
      ownQuery.current = stringifySearch({ ...parseSearch(query), ...patch });
      history.replace(pathname + ownQuery.current);
    }
    return { path, search, title, setSearch, navigate };
  }, [router, navigate, path, search, title]);

  // A link, or another page of a list, starts at the top. Coming back to a tab, which runs this again, does not.
  const shown = useRef(search);
  useLayoutEffect(() => {
    const cameByLink = search !== shown.current && stringifySearch(search) !== ownQuery.current;
    if (cameByLink || search.page !== shown.current.page) scroller.current?.scrollTo(0, 0);
    shown.current = search;
  }, [search]);

  return (
    <Box ref={scroller} position="absolute" inset="0" overflowY="auto" pb="env(safe-area-inset-bottom)">
      <TabContext value={tab}>
        <CatchBoundary getResetKey={() => path} errorComponent={Crashed}>
          <Suspense
            fallback={
              <Box p="6">
                <Skeleton />
              </Box>
            }
          >
            <HeldView path={path} View={View} />
          </Suspense>
        </CatchBoundary>
      </TabContext>
    </Box>
  );
});

/** The active tab's view, and hidden behind it those that are kept alive or hold an unsaved form. */
export function Panes({ tabs, viewOf }: { tabs: Tabs; viewOf: (component?: string) => ComponentType }) {
  // `viewOf` answers from the registry.
  useRegistry();
  return tabs.tabs
    .filter(
      (tab) =>
        tab === tabs.active || (tabs.visited(tab) && (tab.page.meta.keepAlive || hasUnsaved([tab.path]))),
    )
    .map((tab) => (
      <Activity
        key={`${tab.movedFrom ?? tab.path} ${tab.mount}`}
        mode={tab === tabs.active ? 'visible' : 'hidden'}
      >
        <Pane
          path={tab.path}
          search={tab.search}
          title={tabs.titleOf(tab)}
          View={viewOf(tab.page.component)}
        />
      </Activity>
    ));
}
