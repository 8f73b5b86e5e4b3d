import { type ComponentType, use, useEffectEvent, useLayoutEffect, useState } from 'react';
import { common } from '@/i18n/common';
import { Contained } from './contained';
import { isRestoring } from './kept-state';
import { TabContext } from './tab';
import { toast } from './toast';

const fetchers: (() => Promise<void>)[] = [];
let onFirstScreen: () => void;
const firstScreen = new Promise<void>((shown) => (onFirstScreen = shown));

/** Lets the parts below be fetched ahead of their use. */
export const fetchPartsAhead = () => onFirstScreen();

/** Resolves once the parts of every view that is loaded so far are there. */
export const loadEveryPart = () => Promise.all(fetchers.map((fetch) => fetch()));

/**
 * A part that the first screen can do without, such as a drawer or an open menu. It shows nothing until its
 * code is there. Suspending, as a `lazyView` does, would have React hold it back for 300 ms.
 * One that fails to load or to render closes, and says so.
 */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let Loaded: ComponentType<Props> | undefined;
  const fetch = () => load().then((component) => void (Loaded = component));
  fetchers.push(fetch);
  // Each in a task of its own: together they would hold up the page.
  void firstScreen.then(() => setTimeout(() => void fetch().catch(() => undefined)));

  return function Part(props: Props & { onClose?: () => void }) {
    const [, setArrived] = useState(false);
    const tab = use(TabContext);
    // A form that is coming back after a lock has text to lose.
    const close = useEffectEvent(() => isRestoring(tab?.path) || props.onClose?.());
    function giveUp(reason: 'partMissing' | 'partFailed') {
      // What cannot be closed was not opened by the user, who is not waiting for it.
      if (props.onClose) toast('error', common.t(reason));
      props.onClose?.();
    }
    const onMissing = useEffectEvent(() => giveUp('partMissing'));

    const isMissing = !Loaded;
    // Not a passive effect: its listeners would outlast the wait, and a quick tap in the part would close it.
    useLayoutEffect(() => {
      if (!isMissing) return undefined;
      const waiting = new AbortController();
      const { signal } = waiting;
      fetch().then(
        () => setArrived(true),
        () => signal.aborted || onMissing(),
      );
      // A user who has moved on must not have it spring open later.
      addEventListener('pointerdown', () => close(), { signal });
      addEventListener('keydown', ({ key }) => ['Escape', 'Tab'].includes(key) && close(), { signal });
      return () => waiting.abort();
    }, [isMissing]);
    return (
      Loaded && (
        <Contained fallback="nothing" onFault={() => giveUp('partFailed')}>
          <Loaded {...props} />
        </Contained>
      )
    );
  };
}
