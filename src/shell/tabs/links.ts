import { useRouter } from '@tanstack/react-router';
import { createContext, use, useCallback, useEffect, useLayoutEffect, useRef } from 'react';
import { pageTree } from '@/session/pages';
import type { Address } from '@/ui/address';
import { resume } from './resume';
import type { TabView } from './tab-list';

export const OpenLink = createContext<(address: Address) => void>(() => undefined);

/** Goes to an address of the console as a click on a link would: an open tab keeps its filters, sort and page. */
export const useOpenLink = () => use(OpenLink);

/** The address of the link that a click follows in this window, unless that is marked `data-afresh`. */
function followedBy({ target, ctrlKey, metaKey, shiftKey, altKey }: MouseEvent) {
  if (ctrlKey || metaKey || shiftKey || altKey || !(target instanceof Element)) return undefined;
  return target.closest('a[href^="#/"]:not([data-afresh])')?.getAttribute('href')?.slice(1);
}

/**
 * Has every link on the page lead to an open tab as that was left, and returns the value of `OpenLink`.
 * An address that is typed, or reached by Back, means just what it says.
 */
export function useLinks(tabs: readonly TabView[]) {
  const { history } = useRouter();
  // So that the function stays the same, and a change of filter does not render all that holds it.
  const latest = useRef(tabs);
  useLayoutEffect(() => void (latest.current = tabs));

  const open = useCallback(
    (href: string) => {
      const address = resume(href, latest.current, pageTree());
      history[address === history.location.href ? 'replace' : 'push'](address);
    },
    [history],
  );

  useEffect(() => {
    function onClick(event: MouseEvent) {
      const href = followedBy(event);
      if (!href || resume(href, latest.current, pageTree()) === href) return;
      event.preventDefault();
      open(href);
    }
    addEventListener('click', onClick, { capture: true });
    return () => removeEventListener('click', onClick, { capture: true });
  }, [open]);

  return open;
}
