import DOMPurify from 'dompurify';
import { useLayoutEffect, useRef } from 'react';
import { listStyleOf, richTextElements } from '#contract/rich-text';
import { useIsOffline } from '@/offline/react';
import { viewableUrl } from '@/sync/images/images';
import { styled } from '@/ui/styled';
import { messages } from './messages';

/** How a notice's text looks, in the editor and to its readers. */
export const Prose = styled('div', {
  base: {
    overflowWrap: 'anywhere',
    lineHeight: 1.65,
    '& :is(p, h1, h2, h3, h4, ul, ol, blockquote, pre, hr, img, .tableWrapper):not(:first-of-type:first-child)':
      {
        mt: '0.7em',
      },
    '& :is(p, h1, h2, h3, h4)': { whiteSpace: 'break-spaces' },
    '& :is(h1, h2, h3, h4)': { fontWeight: 'semibold', lineHeight: 1.3 },
    '& :is(h1, h2)': { fontSize: '1.25em' },
    '& h3': { fontSize: '1.1em' },
    '& ul': { listStyleType: 'disc', ps: '5' },
    '& ol': { listStyleType: 'decimal', ps: '2em' },
    // Room for "VIII." and "十二、".
    '& ol:is([type=i], [type=一])': { ps: '3em' },
    '& a': { color: 'primary.fg', textDecoration: 'underline' },
    '& blockquote': { ps: '3', borderLeftWidth: '3px', color: 'fg.muted' },
    '& :is(pre, code)': { fontFamily: 'mono', fontSize: 'sm', whiteSpace: 'pre-wrap' },
    '& img': { maxW: 'full', borderRadius: 'md' },
    '& img:not([src])': { p: '6', bg: 'bg.muted', color: 'fg.muted', minH: '16' },
    '& .tableWrapper': { overflowX: 'auto' },
    '& table': { borderCollapse: 'collapse', overflowWrap: 'normal' },
    '& :is(th, td)': {
      minW: '5em',
      px: '2.5',
      py: '1',
      borderWidth: '1px',
      borderColor: 'border.emphasized',
      textAlign: 'start',
      verticalAlign: 'top',
    },
    '& th': { bg: 'bg.muted', fontWeight: 'semibold' },
    '& p:empty': { h: '1.65em' },
  },
});

/** Points an `img` at an image, or has it say that the device lacks it. */
export function loadInto(img: HTMLImageElement, url: string) {
  viewableUrl(url).then(
    (src) => (img.src = src),
    () => (img.alt = messages.t('imageAbsent')),
  );
}

/** The server sanitises too, but it may be another vendor's, and a draft may never have reached it. */
export function nodesOf(html: string) {
  const fragment =
    DOMPurify.sanitize(html, {
      ALLOWED_TAGS: Object.keys(richTextElements),
      ALLOWED_ATTR: Object.values(richTextElements).flat(),
      ADD_URI_SAFE_ATTR: ['type'],
      ALLOW_DATA_ATTR: false,
      ALLOW_ARIA_ATTR: false,
      RETURN_DOM_FRAGMENT: true,
    }) ?? new DocumentFragment();
  for (const link of fragment.querySelectorAll('a'))
    Object.assign(link, { target: '_blank', rel: 'noreferrer' });
  for (const list of fragment.querySelectorAll('ol')) list.style.listStyleType = listStyleOf(list.type) ?? '';
  for (const img of fragment.querySelectorAll('img')) {
    const url = img.getAttribute('src') ?? '';
    img.removeAttribute('src');
    img.alt ||= '';
    loadInto(img, url);
  }
  // The editor's own frame, in which a wide table scrolls by itself.
  for (const table of fragment.querySelectorAll('table')) {
    const frame = Object.assign(document.createElement('div'), { className: 'tableWrapper', tabIndex: 0 });
    table.replaceWith(frame);
    frame.append(table);
  }
  return fragment;
}

export function RichText({ html }: { html: string }) {
  const box = useRef<HTMLDivElement>(null);
  // Coming back online is the moment to try a missing image again.
  const offline = useIsOffline();
  useLayoutEffect(() => box.current?.replaceChildren(nodesOf(html)), [html, offline]);
  return <Prose ref={box} fontSize="0.9375rem" />;
}
