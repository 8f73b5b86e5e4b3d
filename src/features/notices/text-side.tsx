import { useLayoutEffect, useRef } from 'react';
import type { SideProps } from '@/manage/collection';
import { nodesOf, Prose } from './rich-text';

const look = {
  '& > [data-differs]': { ps: '2', borderLeftWidth: '3px', borderColor: 'warning.fg' },
  '& img': { h: '5rem', objectFit: 'contain', objectPosition: 'left' },
  '& small': { color: 'fg.muted', fontSize: 'xs' },
};

const note = (text: string) => Object.assign(document.createElement('small'), { textContent: ` ${text}` });

/** The document that parses it runs nothing and loads nothing. */
const blocksOf = (html: string) =>
  [...new DOMParser().parseFromString(html, 'text/html').body.childNodes].map((block) =>
    new XMLSerializer().serializeToString(block),
  );

/** The text as readers would see it, with what they would not: where links lead, and how images are described. */
function comparedNodes(html: string, other: string) {
  const shared = new Set(blocksOf(other));
  return blocksOf(html).map((block) => {
    const fragment = nodesOf(block);
    for (const link of fragment.querySelectorAll('a[href]'))
      link.after(note(`(${link.getAttribute('href')})`));
    for (const img of fragment.querySelectorAll('img')) img.after(note(img.alt));
    const frame = document.createElement('div');
    frame.toggleAttribute('data-differs', !shared.has(block));
    frame.append(fragment);
    return frame;
  });
}

/** One side of a conflict over a notice's text, scrolled to the first block that the other side lacks. */
export function TextSide({ value, other }: SideProps) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.replaceChildren(...comparedNodes(String(value), String(other)));
    box.current.scrollTop = box.current.querySelector<HTMLElement>('[data-differs]')?.offsetTop ?? 0;
  }, [value, other]);
  return <Prose ref={box} position="relative" maxH="16rem" overflowY="auto" spaceY="2" css={look} />;
}
