import { Portal } from '@chakra-ui/react';
import { Global } from '@emotion/react';
import { useText } from '@/i18n/messages';
import { styled } from '@/ui/styled';
import { messages } from '../messages';
import { sheetMessages } from './messages';
import type { Slip } from './use-issuing';

const List = styled('ul', {
  base: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(17rem, 1fr))',
    gap: '2',
    overflowWrap: 'anywhere',
    '& li': { p: '3', border: '1px dashed gray', borderRadius: 'md', breakInside: 'avoid' },
    '& h3': { mb: '1', fontWeight: 'semibold' },
    '& dl': { display: 'grid', gridTemplateColumns: 'auto 1fr', columnGap: '3', alignItems: 'baseline' },
    '& dt, & p': { color: 'fg.muted', fontSize: 'sm', _print: { color: 'black' } },
    '& p': { mt: '1', fontSize: 'xs' },
    '& code': { fontFamily: 'mono' },
  },
});

/** Paper gets the slips alone, black on white. A drawer would print only what is scrolled into view. */
const onPaper = {
  '@media screen': { '[data-paper]': { display: 'none' } },
  '@media print': {
    'body > :not([data-paper])': { display: 'none !important' },
    'html:root, html:root body': { colorScheme: 'light', background: 'white', color: 'black' },
    body: { overflow: 'visible !important', position: 'static !important' as 'static' },
  },
};

export function Slips({ slips }: { slips: readonly Slip[] }) {
  const t = useText(sheetMessages);
  const fieldName = useText(messages);
  const address = location.origin + location.pathname;

  const items = slips.map(({ id, nickname, username, password }) => (
    <li key={id}>
      <h3>{nickname}</h3>
      <dl>
        <dt>{t('address')}</dt>
        <dd>{address}</dd>
        <dt>{fieldName('username')}</dt>
        <dd>
          <code>{username}</code>
        </dd>
        <dt>{t('password')}</dt>
        <dd>
          <code>{password}</code>
        </dd>
      </dl>
      <p>{t('slipHint')}</p>
    </li>
  ));

  return (
    <>
      <List aria-label={t('title')}>{items}</List>
      <Global styles={onPaper} />
      <Portal>
        <div data-paper aria-hidden>
          <List>{items}</List>
        </div>
      </Portal>
    </>
  );
}
