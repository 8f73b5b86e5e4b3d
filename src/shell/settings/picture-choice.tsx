import { Grid } from '@chakra-ui/react';
import { useId } from 'react';
import { surfaces } from '@/preferences/palette';
import type { Preferences } from '@/preferences/preferences';
import { styled } from '@/ui/styled';
import { sidebarBlue } from '../sidebar';

export type Look = Pick<Preferences, 'theme' | 'layout' | 'sidebarColorScheme'>;

const grey = 'rgb(128 136 152 / 0.25)';

/** The console in miniature. Under `auto` it is half light and half dark. */
function Miniature({ theme, layout, sidebarColorScheme }: Look) {
  const [x, y] = [layout === 'top' ? 0 : 22, layout === 'left' ? 0 : 12];
  const accent = 'var(--primary)';
  return (
    <svg viewBox="0 0 90 56" aria-hidden>
      <rect width="90" height="56" fill={surfaces[theme === 'dark' ? 'dark' : 'light'].page} />
      {theme === 'auto' && <path d="M60 0H90V56H36Z" fill={surfaces.dark.page} />}
      <rect width="90" height={y} fill={grey} />
      <rect y={y} width={x} height="56" fill={sidebarColorScheme === 'classic-blue' ? sidebarBlue : grey} />
      {y > 0 && <rect x="26" y="4" width="14" height="4" rx="2" fill={accent} />}
      {x > 0 && <rect x="4" y={y + 7} width="14" height="4" rx="2" fill={accent} />}
      {[20, 30, 40].map((top) => (
        <rect key={top} x={x + 6} y={top} width={78 - x} height="5" rx="2" fill={grey} />
      ))}
    </svg>
  );
}

export const Legend = styled('legend', { base: { mb: '1.5', fontWeight: 'medium' } });

/** A label that stands in for its radio button, which lies over it unseen. */
export const RadioLabel = styled('label', {
  base: {
    position: 'relative',
    '& input[type]': { position: 'absolute', inset: 0, boxSize: 'full', opacity: 0, cursor: 'pointer' },
    '&:has(:focus-visible)': { outline: '2px solid {colors.fg}', outlineOffset: '4px' },
  },
});

const pictured = {
  borderRadius: 'md',
  textAlign: 'center',
  fontSize: 'sm',
  '& svg': { mb: '1', borderWidth: '1px', borderColor: 'border.emphasized', borderRadius: 'md' },
  '& :checked + svg': { outline: '2px solid {colors.primary}', outlineOffset: '1px' },
};

interface Props<Value> {
  label: string;
  options: readonly { value: Value; label: string; look: Look }[];
  value: Value;
  onChange: (value: Value) => void;
}

/** One of a few looks, each shown as the console would then be. */
export function PictureChoice<Value extends string>({ label, options, value, onChange }: Props<Value>) {
  const name = useId();
  return (
    <fieldset>
      <Legend>{label}</Legend>
      <Grid templateColumns="repeat(3, 1fr)" gap="3">
        {options.map((option) => (
          <RadioLabel key={option.value} css={pictured}>
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            <Miniature {...option.look} />
            {option.label}
          </RadioLabel>
        ))}
      </Grid>
    </fieldset>
  );
}
