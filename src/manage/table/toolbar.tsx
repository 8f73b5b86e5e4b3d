import { styled } from '@/ui/styled';

/** A line of filters, which wraps before it squeezes any. */
export const Toolbar = styled('div', {
  base: {
    display: 'flex',
    flex: 1,
    flexWrap: 'wrap',
    gap: '2',
    minW: 0,
    '& > :has([type=search])': { minW: 'min-content' },
    // A filter's button says what is chosen, which can be wider than the line.
    '& > button': { maxW: 'full', h: 'auto', minH: 'control', whiteSpace: 'normal', textAlign: 'start' },
  },
});

/** A phone's filters, in two even columns. One that says more than fits takes both. */
export const PhoneFilters = styled('div', {
  base: {
    display: 'flex',
    flexWrap: 'wrap',
    gap: '2',
    '& > button': {
      flex: 'auto',
      justifyContent: 'start',
      minW: 'calc(50% - 0.25rem)',
      h: 'auto',
      minH: 'control',
      whiteSpace: 'normal',
      textAlign: 'start',
    },
  },
});

/** A list's own buttons on a phone, which a line sets apart from the filters above them. */
export const PhoneActions = styled('div', {
  base: {
    display: 'flex',
    flexWrap: 'wrap',
    gap: '2',
    pt: '3',
    borderTopWidth: '1px',
    _empty: { display: 'none' },
    '& > *, & > [role=group] > *': { flex: 1, minW: 'fit-content' },
    '& > [role=group]': { flexBasis: '100%' },
  },
});
