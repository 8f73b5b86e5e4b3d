import { type CSSProperties, useState } from 'react';
import { styled } from './styled';

const Disc = styled('span', {
  base: {
    position: 'relative',
    overflow: 'hidden',
    display: 'inline-grid',
    placeItems: 'center',
    flexShrink: 0,
    boxSize: '8',
    borderRadius: 'full',
    fontSize: 'xs',
    fontWeight: 'semibold',
    bg: 'oklch(0.94 0.04 var(--hue))',
    color: 'oklch(0.42 0.1 var(--hue))',
    _dark: { bg: 'oklch(0.32 0.05 var(--hue))', color: 'oklch(0.87 0.08 var(--hue))' },
    '& img': { position: 'absolute', inset: '0', boxSize: 'full', objectFit: 'cover', bg: 'inherit' },
    '&[data-large=true]': { boxSize: '16', fontSize: 'xl' },
  },
});

const firstLetter = (word = '') => /^./u.exec(word)?.[0] ?? '';

interface Props {
  name: string;
  src?: string | undefined;
  large?: boolean | undefined;
}

/** A picture or else initials, on a colour that follows from the name. */
export function Avatar({ name, src, large }: Props) {
  const [broken, setBroken] = useState<string>();
  const [first, ...rest] = name.trim().split(/\s+/);
  const hue = Array.from(name).reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 0);
  return (
    <Disc aria-hidden data-large={large} style={{ '--hue': hue } as CSSProperties}>
      {(firstLetter(first) + firstLetter(rest.at(-1))).toUpperCase()}
      {src && src !== broken && <img src={src} alt="" onError={() => setBroken(src)} />}
    </Disc>
  );
}
