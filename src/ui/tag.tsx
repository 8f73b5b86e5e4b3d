import { styled } from './styled';

export type Tone = 'primary' | 'success' | 'info' | 'warning' | 'danger';

const tone = (name: Tone) => ({ bg: `${name}.subtle`, color: `${name}.fg` });

export const Tag = styled('span', {
  base: {
    display: 'inline-flex',
    alignItems: 'center',
    gap: '1',
    flexShrink: 0,
    px: '2',
    py: '0.5',
    borderRadius: 'full',
    fontSize: 'xs',
    fontWeight: 'medium',
    whiteSpace: 'nowrap',
    '& svg': { boxSize: '3' },
  },
  variants: {
    tone: {
      primary: tone('primary'),
      success: tone('success'),
      info: tone('info'),
      warning: tone('warning'),
      danger: tone('danger'),
    },
  },
});
