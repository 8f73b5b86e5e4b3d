import { Button } from '@chakra-ui/react';
import { useState } from 'react';
import { useText } from '@/i18n/messages';
import { styled } from '@/ui/styled';
import { Titled, type TitledProps } from '@/ui/titled';
import { importMessages } from './messages';

export const Heading = styled('h3', { base: { fontWeight: 'semibold' } });

/** A framed list with a hairline between its items. */
export const Items = styled('ul', {
  base: {
    borderWidth: '1px',
    borderRadius: 'md',
    overflowWrap: 'anywhere',
    '& > li': { px: '3', py: '2' },
    '& > li + li': { borderTopWidth: '1px' },
    '& > li[data-open]': { boxShadow: 'inset 3px 0 {colors.warning.fg}' },
  },
});

/** A line that says something, with the button that answers it. */
export const Notice = styled('div', {
  base: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    justifyContent: 'space-between',
    gap: '2',
    px: '3',
    py: '2',
    borderRadius: 'md',
    bg: 'bg.muted',
    overflowWrap: 'anywhere',
    '& > p': { flex: '1 1 12rem' },
    '& > button, & input': { bg: 'bg.panel', borderColor: 'border.emphasized' },
  },
});

export const Section = (props: TitledProps) => (
  <Titled
    as="section"
    Heading={Heading}
    gap="2"
    css={{ '& > :first-of-type:has(> h3)': { minH: 'control' } }}
    {...props}
  />
);

/** The first of many items, and the button that brings more. A file can have 50,000 bad rows. */
export function useFirst<Item>(items: readonly Item[], atFirst: number, atOnce: number) {
  const t = useText(importMessages);
  const [shown, setShown] = useState(atFirst);
  const more = items.length > shown && (
    <Button variant="ghost" alignSelf="center" onClick={() => setShown(shown + atOnce)}>
      {t('showMore', { count: items.length - shown })}
    </Button>
  );
  return [items.slice(0, shown), more] as const;
}
