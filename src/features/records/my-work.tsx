import { Button, Grid, Stack } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { useText } from '@/i18n/messages';
import { useRecordTypes } from '@/records/known-types';
import type { TypeCollection } from '@/records/type-collection';
import { useCan } from '@/session/can';
import { DraftList } from './draft-list';
import { type TypeForms, useTypeForm } from './use-type-form';
import { workMessages } from './work-messages';
import { Piles } from './work-piles';

function NewButton({ collection, forms }: { collection: TypeCollection; forms: TypeForms }) {
  return (
    <Button
      variant="solid"
      h="auto"
      minH="14"
      py="2"
      fontSize="lg"
      whiteSpace="normal"
      justifyContent="start"
      textAlign="start"
      onClick={() => forms.create(collection)}
    >
      <Plus />
      {useText(collection.messages)('create')}
    </Button>
  );
}

interface Props {
  /** Called once all that can be known of the user's work is on screen. */
  onDrawn: () => void;
}

/** The top of Home: a button for each type that the user may add to, their drafts, and what waits for them. */
export function MyWork({ onDrawn }: Props) {
  const t = useText(workMessages);
  const can = useCan();
  const forms = useTypeForm();
  const current = useRecordTypes().filter(({ isClosed }) => !isClosed);
  const addable = current.filter(({ type }) => can(type.permission('add')));
  const worked = current.filter(({ type }) => type.workflow && can(type.access));
  const hasType = ({ typeKey }: { typeKey: string }) => current.some(({ type }) => type.key === typeKey);
  return (
    <Stack gap="3" _empty={{ display: 'none' }}>
      {addable.length > 0 && (
        <Grid
          role="group"
          aria-label={t('start')}
          templateColumns="repeat(auto-fill, minmax(min(15rem, 100%), 1fr))"
          gap="3"
        >
          {addable.map((collection) => (
            <NewButton key={collection.resource} {...{ collection, forms }} />
          ))}
        </Grid>
      )}
      {!forms.isOpen && <DraftList isListed={hasType} onOpen={forms.continueDraft} />}
      <Piles types={worked} onDrawn={onDrawn} />
      {forms.element}
    </Stack>
  );
}
