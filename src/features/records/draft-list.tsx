import { Button, chakra, Flex, IconButton } from '@chakra-ui/react';
import { FilePen, X } from 'lucide-react';
import { showError } from '@/actions/error-text';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import { discardDraft, type StoredDraft, useDrafts } from '@/records/drafts';
import { Muted } from '@/ui/text';
import { confirmDiscard } from '@/ui/unsaved';
import { messages } from './messages';

interface Props {
  isListed: (draft: StoredDraft) => boolean;
  onOpen: (draft: StoredDraft) => void;
}

async function discard({ id }: StoredDraft) {
  if (await confirmDiscard()) await discardDraft(id);
}

/** Forms that the user began on this device and did not save. */
export function DraftList({ isListed, onOpen }: Props) {
  const t = useText(messages);
  const format = useFormat();
  const drafts = useDrafts().filter(isListed);
  if (drafts.length === 0) return null;
  return (
    <Flex role="group" aria-label={t('drafts')} align="center" wrap="wrap" gap="2">
      <Muted>{t('drafts')}</Muted>
      {drafts.map((draft) => {
        const name = draft.title || t('untitled');
        return (
          <Flex key={draft.id} maxW="full" borderRadius="md" bg="primary.subtle">
            <Button
              variant="subtle"
              flexShrink="1"
              title={format.moment(draft.savedAt)}
              aria-label={t('continueDraft', { name })}
              onClick={() => onOpen(draft)}
            >
              <FilePen />
              <chakra.span truncate>{name}</chakra.span>
            </Button>
            <IconButton
              variant="subtle"
              aria-label={t('discardDraft', { name })}
              onClick={() => void discard(draft).catch(showError)}
            >
              <X />
            </IconButton>
          </Flex>
        );
      })}
    </Flex>
  );
}
