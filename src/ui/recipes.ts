import { defineRecipe, defineSlotRecipe, type SystemStyleObject } from '@chakra-ui/react';

const button = defineRecipe({
  base: {
    display: 'inline-flex',
    alignItems: 'center',
    justifyContent: 'center',
    gap: '2',
    position: 'relative',
    flexShrink: 0,
    h: 'control',
    minW: 'control',
    px: '3',
    borderWidth: '1px',
    borderColor: 'transparent',
    borderRadius: 'md',
    fontWeight: 'medium',
    whiteSpace: 'nowrap',
    cursor: 'pointer',
    userSelect: 'none',
    transition: 'background 120ms, filter 120ms',
    _disabled: { opacity: 0.5, cursor: 'not-allowed' },
  },
  variants: {
    variant: {
      solid: { bg: 'colorPalette.solid', color: 'white', _hover: { filter: 'brightness(0.92)' } },
      subtle: { bg: 'colorPalette.subtle', color: 'colorPalette.fg' },
      outline: { borderColor: 'border', _hover: { bg: 'bg.muted' }, _expanded: { bg: 'bg.muted' } },
      ghost: { color: 'fg.muted', _hover: { bg: 'bg.muted', color: 'fg' }, _expanded: { bg: 'bg.muted' } },
    },
  },
  defaultVariants: { variant: 'outline' },
});

export const textBox: SystemStyleObject = {
  w: 'full',
  minW: 0,
  minH: 'control',
  px: '3',
  borderWidth: '1px',
  borderColor: 'border.emphasized',
  borderRadius: 'md',
  bg: 'transparent',
  // iOS zooms in on a field with smaller text.
  '@media (pointer: coarse)': { fontSize: 'max(1rem, 16px)' },
  _focusVisible: { outlineOffset: '-1px' },
  _invalid: { borderColor: 'danger.fg', outlineColor: 'danger.fg' },
  '&[readonly], &:disabled': { bg: 'bg.muted', color: 'fg.muted' },
};

const floating: SystemStyleObject = {
  zIndex: 'popover',
  maxW: 'calc(100vw - 1rem)',
  overflowY: 'auto',
  p: '1',
  layerStyle: 'floating',
  _focusVisible: { outline: 'none' },
};

const listItem: SystemStyleObject = {
  display: 'flex',
  alignItems: 'center',
  gap: '2.5',
  minH: 'control',
  px: '2.5',
  borderRadius: 'sm',
  cursor: 'pointer',
  _highlighted: { bg: 'bg.muted' },
  _disabled: { color: 'fg.muted', cursor: 'not-allowed' },
};

/** Only the slots that have a style need naming. */
const slots = (base: Record<string, SystemStyleObject>) =>
  defineSlotRecipe({ slots: Object.keys(base), base });

// Overlays have no closing animation: one that is closing when its tab hides would come back stuck.
const layer = 'calc({zIndex.modal} + var(--layer-index, 0) * 2)';
const backdrop: SystemStyleObject = {
  position: 'fixed',
  inset: 0,
  zIndex: layer,
  bg: 'rgb(10 12 18 / 0.4)',
  animation: 'fade 150ms',
};
const positioner: SystemStyleObject = { position: 'fixed', inset: 0, zIndex: layer, display: 'flex' };
const sheet: SystemStyleObject = {
  display: 'flex',
  flexDirection: 'column',
  w: 'full',
  bg: 'bg.panel',
  boxShadow: 'lg',
  _focusVisible: { outline: 'none' },
};
const title: SystemStyleObject = { fontSize: 'lg', fontWeight: 'semibold', overflowWrap: 'anywhere' };

export const recipes = {
  button,
  input: defineRecipe({ base: textBox }),
  textarea: defineRecipe({ base: { ...textBox, py: '2' } }),
  spinner: defineRecipe({
    base: {
      display: 'inline-block',
      boxSize: '4',
      border: '2px solid currentColor',
      borderBottomColor: 'transparent',
      borderRadius: 'full',
      animation: 'spin 700ms linear infinite',
    },
  }),
};

export const slotRecipes = {
  field: slots({
    root: { display: 'flex', flexDirection: 'column', gap: '1.5', minW: 0 },
    label: { fontWeight: 'medium' },
    helperText: { color: 'fg.muted', fontSize: 'sm' },
    errorText: { color: 'danger.fg', fontSize: 'sm' },
  }),
  menu: slots({
    content: { ...floating, minW: '11rem', maxH: 'var(--available-height)' },
    item: listItem,
    itemGroupLabel: { px: '2.5', py: '1', color: 'fg.muted', fontSize: 'xs' },
    separator: { my: '1', mx: '-1' },
  }),
  popover: slots({ content: { ...floating, p: '3' } }),
  combobox: slots({
    control: { position: 'relative' },
    input: { ...textBox, pe: 'var(--control)', textOverflow: 'ellipsis' },
    trigger: {
      position: 'absolute',
      insetY: 0,
      right: 0,
      w: 'control',
      display: 'grid',
      placeItems: 'center',
      color: 'fg.muted',
    },
    content: { ...floating, maxH: 'min(18rem, var(--available-height, 18rem))' },
    item: listItem,
  }),
  dialog: slots({
    backdrop,
    positioner: { ...positioner, alignItems: 'center', justifyContent: 'center', p: '4' },
    content: {
      ...sheet,
      maxW: '28rem',
      maxH: 'full',
      overflowY: 'auto',
      gap: '3',
      p: '5',
      borderRadius: 'md',
      animation: 'fade 150ms',
    },
    title,
    description: { color: 'fg.muted', overflowWrap: 'anywhere' },
    footer: { display: 'flex', flexWrap: 'wrap', justifyContent: 'flex-end', gap: '2', mt: '2' },
  }),
  drawer: slots({
    backdrop,
    positioner,
    content: {
      ...sheet,
      pt: 'env(safe-area-inset-top)',
      pb: 'env(safe-area-inset-bottom)',
      animation: 'slide-in 180ms ease-out',
    },
    header: {
      display: 'flex',
      alignItems: 'center',
      gap: '2',
      minH: '14',
      py: '1.5',
      ps: '5',
      pe: '3',
      borderBottomWidth: '1px',
    },
    title: { ...title, flex: 1 },
    body: {
      flex: 1,
      display: 'flex',
      flexDirection: 'column',
      gap: '4',
      overflowY: 'auto',
      p: '5',
      '& > *': { flexShrink: 0 },
    },
    footer: {
      display: 'flex',
      justifyContent: 'flex-end',
      gap: '2',
      px: '5',
      py: '3',
      borderTopWidth: '1px',
    },
  }),
};
