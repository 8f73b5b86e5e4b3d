import { Box, Portal } from '@chakra-ui/react';
import { Global } from '@emotion/react';
import { useText } from '@/i18n/messages';
import { Brand } from '@/ui/brand';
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
    '& [data-head]': {
      display: 'flex',
      flexWrap: 'wrap',
      justifyContent: 'space-between',
      columnGap: '3',
      mb: '1',
    },
    '& h3': { fontWeight: 'semibold' },
    '& strong': { display: 'block', mt: '1', fontSize: 'xs', color: 'danger.fg', _print: { color: 'black' } },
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

  const items = slips.map(({ id, nickname, deptName, username, password, isUnconfirmed }) => (
    <li key={id}>
      <Box mb="2">
        <Brand />
      </Box>
      <div data-head>
        <h3>{nickname}</h3>
        {deptName && <span>{deptName}</span>}
      </div>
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
      {isUnconfirmed && <strong>{t('unconfirmed')}</strong>}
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
