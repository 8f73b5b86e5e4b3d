import { chakra } from '@chakra-ui/react';
import { useId } from 'react';
import { useBrandName } from '@/preferences/brand';
import { usePreferences } from '@/preferences/preferences';

const fontPx = 16;

export function Watermark() {
  const name = useBrandName();
  const id = useId();
  const text = usePreferences(({ watermarkContent }) => watermarkContent.trim()) || name;
  return (
    <chakra.svg
      aria-hidden
      data-watermark
      position="fixed"
      inset="0"
      boxSize="full"
      zIndex="9999"
      pointerEvents="none"
      fill={{ base: 'rgb(0 0 0 / 0.15)', _dark: 'rgb(255 255 255 / 0.15)' }}
    >
      {/* No character is wider than the font's size. */}
      <pattern
        id={id}
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(-22)"
        width={text.length * fontPx + 140}
        height="150"
      >
        <text y="75" fontSize={fontPx}>
          {text}
        </text>
      </pattern>
      <rect width="100%" height="100%" fill={`url(#${id})`} />
    </chakra.svg>
  );
}
