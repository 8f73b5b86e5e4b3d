import { memo, useEffect, useState } from 'react';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { RowMark } from '@/manage/tags';
import type { Entry } from '@/offline/outbox/entry';
import { UserAvatar } from '@/sync/images/user-avatar';
import { styled } from '@/ui/styled';
import { DeleteButton } from './delete-button';
import type { Line } from './lines';
import { piecesOf } from './links';
import { messages } from './messages';

/** Rows are plain elements styled from here, which mount several times faster than styled ones. */
export const MessageList = styled('ol', {
  base: {
    flexShrink: 0,
    pb: '3',
    '& [data-divider]': {
      display: 'flex',
      alignItems: 'center',
      gap: '3',
      px: '4',
      pt: '3',
      color: 'fg.muted',
      fontSize: 'xs',
      fontWeight: 'medium',
      '&::before, &::after': { content: '""', flex: 1, borderTopWidth: '1px' },
    },
    '& [data-divider=unread]': { color: 'primary.fg', '&::before, &::after': { borderColor: 'primary' } },
    '& article': {
      position: 'relative',
      display: 'grid',
      gridTemplateColumns: '2rem minmax(0, 1fr) 1.75rem',
      columnGap: '3',
      px: { base: '3', sm: '4' },
      py: '0.5',
      '&:is(:hover, :focus-within)': {
        bg: 'bg.subtle',
        '& [data-delete]': { opacity: 1, pointerEvents: 'auto' },
      },
      '&[data-heads]': { mt: '2.5' },
      '& > span': { mt: '1' },
      '& > div': { gridColumn: 2 },
    },
    '& header': { display: 'flex', alignItems: 'baseline', gap: '2' },
    '& [data-continues] header': { srOnly: true },
    '& b': { fontWeight: 'semibold', truncate: true },
    '& time': { color: 'fg.muted', fontSize: 'xs', whiteSpace: 'nowrap' },
    // Clipped, so that a tower of accents cannot cover its neighbours.
    '& p': { whiteSpace: 'pre-wrap', overflowWrap: 'anywhere', overflow: 'clip', overflowClipMargin: '4px' },
    '& p[data-quiet]': { color: 'fg.muted' },
    '& a': { color: 'primary.fg', textDecoration: 'underline' },
    '& [data-delete]': {
      position: 'absolute',
      top: 'calc(0.8rem - var(--control) / 2)',
      right: '1',
      display: 'grid',
      placeItems: 'center',
      boxSize: 'control',
      borderRadius: 'md',
      color: 'fg.muted',
      cursor: 'pointer',
      opacity: 0,
      _hover: { color: 'danger.fg' },
      // A finger first taps the message, so that it cannot hit a button that it does not see.
      '@media (hover: none)': { pointerEvents: 'none' },
    },
  },
});

function Text({ content }: { content: string }) {
  // A run of empty lines shows as one, so that it cannot push the room off the screen.
  return piecesOf(content.replaceAll(/\n\s*\n/g, '\n\n')).map(({ text, href }, at) =>
    href ? (
      <a key={at} href={href} target="_blank" rel="noreferrer" dir="ltr">
        {text}
      </a>
    ) : (
      text
    ),
  );
}

const graceMs = 500;

/** It comes late, so that a message which goes through at once does not make the list jump. */
function Unsent({ entry }: { entry: Entry }) {
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), graceMs - Math.abs(Date.now() - entry.madeAt));
    return () => clearTimeout(timer);
  }, [entry.madeAt]);
  return isLate && <RowMark entry={entry} />;
}

interface Props {
  line: Line;
  /** The name of the day that it is the first of. */
  day: string | undefined;
  isFirstUnread: boolean;
  continues: boolean;
  mayDelete: boolean;
  isTabStop: boolean;
}

export const MessageRow = memo(function MessageRow({
  line,
  day,
  isFirstUnread,
  continues,
  mayDelete,
  isTabStop,
}: Props) {
  const t = useText(messages);
  const format = useFormat();
  const { sender, content, removedBy, createTime, pending } = line;
  const time = format.time(createTime);
  const heads = !continues || isFirstUnread;

  return (
    <li>
      {day && <h2 data-divider>{day}</h2>}
      {isFirstUnread && <div data-divider="unread">{t('unreadLine')}</div>}
      <article {...(heads ? { 'data-heads': true } : { 'data-continues': true })} tabIndex={-1}>
        {heads && <UserAvatar user={sender} />}
        <div>
          <header>
            <b dir="auto">{sender.nickname}</b>
            <time dateTime={createTime} title={format.instant(createTime)}>
              {time}
            </time>
          </header>
          <p dir="auto" data-quiet={removedBy || pending ? true : undefined}>
            {removedBy ? <i>{t(removedBy)}</i> : <Text content={content} />}
          </p>
          {pending && <Unsent entry={pending} />}
        </div>
        {mayDelete && <DeleteButton line={line} isTabStop={isTabStop} />}
      </article>
    </li>
  );
});
