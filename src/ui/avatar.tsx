import { chakra } from '@chakra-ui/react';
import type { CSSProperties } from 'react';

const Disc = chakra('span', {
  base: {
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
  },
});

const firstLetter = (word = '') => /^./u.exec(word)?.[0] ?? '';

/** Initials, on a colour that follows from the name. */
export function Avatar({ name }: { name: string }) {
  const [first, ...rest] = name.trim().split(/\s+/);
  const hue = Array.from(name).reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 0);
  return (
    <Disc aria-hidden style={{ '--hue': hue } as CSSProperties}>
      {(firstLetter(first) + firstLetter(rest.at(-1))).toUpperCase()}
    </Disc>
  );
}
