import { Drawer as ChakraDrawer } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { MyNotice } from '#contract/notices';
import { showError } from '@/actions/error-text';
import { LoadError } from '@/actions/load-error';
import { useText } from '@/i18n/messages';
import { useAllRows } from '@/offline/list-hooks';
import { useIsOffline } from '@/offline/react';
import { isRefusal } from '@/sync/queries';
import { Drawer } from '@/ui/drawer';
import { Skeleton } from '@/ui/placeholder';
import { Card, Muted } from '@/ui/text';
import { useIsVisible } from '@/ui/use-is-visible';
import { AcknowledgeButton, ackMessages } from './acknowledge';
import { myMessages } from './collection-messages';
import { inbox } from './inbox';
import { markRead } from './mark-read';
import { NoticeHeading, NoticeText, noticeWidth } from './notice-drawer';

/** Null unless the user has this notice now. The answer does not say why, nor whether there ever was one. */
async function fetchReceived(id: string, signal: AbortSignal): Promise<MyNotice | null> {
  try {
    return await inbox().fetchOne(id, signal);
  } catch (error) {
    if (isRefusal(error)) return null;
    throw error;
  }
}

interface Props {
  id: string;
  /** The rows on screen, which serve until the device has all of the user's notices. */
  shown: readonly MyNotice[];
  onClose: () => void;
}

/** The notice that the address names, marked read once it is on screen, or the reason why it cannot be shown. */
export function OpenedNotice({ id, shown, onClose }: Props) {
  const t = useText(myMessages);
  const offline = useIsOffline();
  const isVisible = useIsVisible();
  const { rows: received } = useAllRows<MyNotice>('my-notices');
  const listed = (received ?? shown).find((one) => one.id === id);

  // Held on to, since reading it may take its row out of a list of unread ones.
  const [notice, setNotice] = useState(listed);
  // A link can be ahead of the device, so only the server can say that it leads nowhere.
  const asked = useQuery({
    queryKey: ['my-notices', 'linked', id],
    queryFn: ({ signal }) => fetchReceived(id, signal),
    enabled: !notice && isVisible,
    gcTime: 0,
  });
  const found = received ? listed : (listed ?? notice ?? asked.data);
  if (found && found !== notice) setNotice(found);

  // A hidden console tab runs no effects. A hidden browser tab does, and the notice may be published anew meanwhile.
  useEffect(() => {
    if (notice && isVisible && !inbox().marksOnFetch) markRead([notice]).catch(showError);
  }, [notice, isVisible]);

  function body() {
    // Only revoking takes a notice from its recipient.
    if (notice) return found ? <NoticeText notice={notice} /> : <Reason text={t('revoked')} />;
    if (asked.data === null) return <Reason text={t('unavailable')} />;
    if (offline) return <Reason text={t('notOnDevice')} />;
    if (!asked.error) return <Skeleton rows={3} />;
    return <LoadError error={asked.error} retry={asked.refetch} />;
  }

  return (
    <Drawer title={notice?.title ?? t('singular')} width={noticeWidth} onClose={onClose}>
      <ChakraDrawer.Body tabIndex={0}>
        {notice && <NoticeHeading notice={notice} />}
        {body()}
      </ChakraDrawer.Body>
      {found?.requiresAck === 1 && (
        <ChakraDrawer.Footer>
          {found.isAcknowledged ? (
            <Muted>{ackMessages.t('youHave')}</Muted>
          ) : (
            <AcknowledgeButton
              data-acknowledges
              notice={found}
              colorPalette="danger"
              flex={{ base: '1', sm: 'none' }}
              onPress={onClose}
            />
          )}
        </ChakraDrawer.Footer>
      )}
    </Drawer>
  );
}

const Reason = ({ text }: { text: string }) => (
  <Card role="alert" borderColor="warning.fg">
    {text}
  </Card>
);
