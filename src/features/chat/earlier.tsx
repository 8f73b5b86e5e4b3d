import { Button, Flex, Spinner } from '@chakra-ui/react';
import { type RefObject, useEffect, useRef, useState } from 'react';
import { errorText } from '@/actions/error-text';
import { Unreachable } from '@/api/errors';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { useIsOffline } from '@/offline/react';
import { Muted } from '@/ui/text';
import { messages } from './messages';
import { loadEarlier } from './queries';
import type { Room } from './room';

/** The top of the list. As it comes near the screen, it loads what went before. */
export function Earlier({ room, scroller }: { room: Room; scroller: RefObject<HTMLElement | null> }) {
  const t = useText(messages);
  const offline = useIsOffline();
  const edge = useRef<HTMLDivElement>(null);
  const [error, setError] = useState<unknown>();
  const wanted = room.more && !offline && !error;
  const firstId = room.list[0]?.id;

  useEffect(() => {
    if (!wanted || !edge.current) return undefined;
    const observer = new IntersectionObserver(
      (seen) => {
        if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
        // The server's return tries again by itself.
        loadEarlier().catch((failure: unknown) => failure instanceof Unreachable || setError(failure));
      },
      { root: scroller.current, rootMargin: '600px 0px' },
    );
    observer.observe(edge.current);
    return () => observer.disconnect();
  }, [wanted, firstId, scroller]);

  return (
    <Flex ref={edge} align="center" justify="center" gap="3" minH="14" px="4" flexShrink="0" color="fg.muted">
      {wanted ? (
        <Spinner role="status" aria-label={t('loadingEarlier')} />
      ) : (
        <Muted>{room.more ? (offline ? t('earlierOffline') : errorText(error)) : t('start')}</Muted>
      )}
      {room.more && !offline && !wanted && (
        <Button onClick={() => setError(undefined)}>{common.t('retry')}</Button>
      )}
    </Flex>
  );
}
