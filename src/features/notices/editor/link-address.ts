import { isExternal } from '#contract/menus';
import { parseUrl } from '@/ui/parse-url';

/** The address that someone means by what they typed, if a notice can link to it. */
export function hrefOf(typed: string) {
  if (isExternal(typed)) return parseUrl(typed) ? typed : undefined;
  if (/^[^\s@/:]+@[^\s@/:]+$/.test(typed)) return `mailto:${typed}`;
  if (/^\+?[\d\s()-]{5,}$/.test(typed)) return `tel:${typed.replaceAll(/[\s()]/g, '')}`;
  // A colon may bring a port, but no other scheme.
  const startsWithHost = /^[^\s@/\\:?#]+(:\d+)?([/?#]|$)/.test(typed);
  return startsWithHost && parseUrl(`https://${typed}`) ? `https://${typed}` : undefined;
}
