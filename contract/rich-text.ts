import { imageIdOf } from './images';

/** All that a notice's HTML may hold: each element with its attributes. */
export const richTextElements: Record<string, string[]> = {
  ...Object.fromEntries(
    'p br hr h1 h2 h3 h4 strong b em i u s sub sup code pre blockquote ul li table caption thead tbody tfoot tr'
      .split(' ')
      .map((tag) => [tag, []]),
  ),
  ol: ['start'],
  th: ['colspan', 'rowspan'],
  td: ['colspan', 'rowspan'],
  a: ['href'],
  img: ['src', 'alt'],
};

/** The uploaded images in HTML that the editor or the server's sanitiser has written. */
export const imageIdsIn = (html: string) => [
  ...new Set(
    [...html.matchAll(/<img [^>]*?\bsrc="([^"]*)"/g)].flatMap(([, url = '']) => imageIdOf(url) ?? []),
  ),
];

/** No image and no visible character. */
export const isBlank = (html: string) =>
  !html.includes('<img') && !html.replaceAll(/<[^<>]*>|&nbsp;/g, '').trim();
