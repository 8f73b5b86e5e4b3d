import { Box, Button, Flex } from '@chakra-ui/react';
import { ArrowDown, CircleAlert, CloudOff, MessagesSquare } from 'lucide-react';
import { useMemo } from 'react';
import { errorText } from '@/actions/error-text';
import { Unreachable } from '@/api/errors';
import { common } from '@/i18n/common';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { manageMessages } from '@/manage/messages';
import { useChangesAfter } from '@/offline/react';
import { useCan } from '@/session/can';
import { useMe } from '@/session/session';
import { Placeholder, Skeleton } from '@/ui/placeholder';
import { useNow } from '@/ui/use-now';
import { Composer } from './composer';
import { Earlier } from './earlier';
import { useRoom } from './keeper';
import { continuesRun, type Line, linesOf, opensDay } from './lines';
import { MessageList, MessageRow } from './message-row';
import { messages } from './messages';
import { reloadRoom } from './queries';
import { useUnreadCount } from './unread';
import { useReading } from './use-reading';
import { useStickToEnd } from './use-stick-to-end';

function useDayName() {
  const t = useText(messages);
  const format = useFormat();
  const now = useNow();
  return ({ createTime }: Line) => {
    const [then, today, yesterday] = [new Date(createTime), new Date(now), new Date(now)];
    yesterday.setDate(today.getDate() - 1);
    if (then.toDateString() === today.toDateString()) return t('today');
    if (then.toDateString() === yesterday.toDateString()) return t('yesterday');
    return then.getFullYear() === today.getFullYear()
      ? format.longDate(then.getTime())
      : format.date(createTime);
  };
}

/** Stands in for a room that the device does not have. */
function NotLoaded() {
  const t = useText(messages);
  const list = useText(manageMessages);
  const error = useRoom((state) => state.error);
  if (!error)
    return (
      <Box px="4">
        <Skeleton />
      </Box>
    );
  const reason =
    error instanceof Unreachable
      ? { icon: CloudOff, title: list('absent'), text: list('absentHint') }
      : { icon: CircleAlert, title: t('failed'), text: errorText(error) };
  return (
    <Placeholder {...reason}>
      <Button onClick={() => void reloadRoom()}>{common.t('retry')}</Button>
    </Placeholder>
  );
}

/** The messages, and the box to write in. */
export function Conversation() {
  const t = useText(messages);
  const me = useMe();
  const moderates = useCan()('sys:chat:moderate');
  const dayName = useDayName();
  const read = useRoom((state) => state.read);
  const room = read?.data;
  const changes = useChangesAfter(read?.seen ?? 0, 'chat');
  const lines = useMemo(
    () =>
      linesOf(room?.list ?? [], changes, { id: me.userId, nickname: me.nickname, avatar: me.avatar ?? '' }),
    [room, changes, me],
  );
  const { scroller, list, onScroll, isAtEnd, toEnd } = useStickToEnd();
  const firstUnreadId = useReading(room?.list, isAtEnd);
  const unread = useUnreadCount();

  const mayDelete = ({ sender, removedBy, pending }: Line) =>
    (moderates || sender.id === me.userId) && !removedBy && pending?.action !== 'delete';
  const tabStop = lines.findLast(mayDelete);

  function jump() {
    toEnd();
    // The button is about to go, and the focus would go with it.
    scroller.current?.focus();
  }

  return (
    <>
      <Box flex="1" position="relative">
        <Flex
          ref={scroller}
          role="log"
          aria-label={t('history')}
          // Earlier messages are added too, and nobody wants fifty of those read out.
          aria-live={isAtEnd ? 'polite' : 'off'}
          tabIndex={0}
          direction="column-reverse"
          position="absolute"
          inset="0"
          overflowY="auto"
          overflowAnchor="none"
          overscrollBehavior="contain"
          _focusVisible={{ outlineOffset: '-2px' }}
          onScroll={onScroll}
        >
          <MessageList ref={list}>
            {lines.map((line, at) => (
              <MessageRow
                key={line.id}
                line={line}
                day={opensDay(line, lines[at - 1]) ? dayName(line) : undefined}
                isFirstUnread={line.id === firstUnreadId}
                continues={continuesRun(line, lines[at - 1])}
                mayDelete={mayDelete(line)}
                isTabStop={line === tabStop}
              />
            ))}
          </MessageList>
          {room && lines.length > 0 ? (
            <Earlier room={room} scroller={scroller} />
          ) : (
            <Box my="auto">
              {room ? (
                <Placeholder icon={MessagesSquare} title={t('emptyTitle')} text={t('emptyHint')} />
              ) : (
                <NotLoaded />
              )}
            </Box>
          )}
        </Flex>
        {!isAtEnd && (
          <Button
            variant={unread > 0 ? 'solid' : 'outline'}
            bg={unread > 0 ? undefined : 'bg.panel'}
            position="absolute"
            bottom="3"
            left="50%"
            translate="-50% 0"
            borderRadius="full"
            boxShadow="lg"
            onClick={jump}
          >
            <ArrowDown />
            {unread > 0 ? t('toUnread', { count: unread }) : t('toNewest')}
          </Button>
        )}
      </Box>
      <Composer onSend={toEnd} />
    </>
  );
}
