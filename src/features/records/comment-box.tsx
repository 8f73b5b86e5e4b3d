import { Button, chakra, Textarea } from '@chakra-ui/react';
import { type FormEvent, useEffect, useRef, useState } from 'react';
import { v7 as uuid } from 'uuid';
import { limits } from '#contract/limits';
import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { errorText } from '@/actions/error-text';
import { useText } from '@/i18n/messages';
import { queueAll } from '@/manage/saving/queueing';
import { useSavedOnce } from '@/manage/saving/use-saved-once';
import { syncer } from '@/offline/device';
import { storeComment, storedComment } from '@/records/drafts';
import { commentChange } from '@/records/record-calls';
import { Field } from '@/ui/field';
import { useKeep, useRestored } from '@/ui/kept-state';
import { useUnsaved } from '@/ui/unsaved';
import { messages } from './messages';
import { refusalIn } from './use-record-calls';

/** A comment goes to the outbox. If it is refused, or cannot be stored, its text stays here, as it does over a reload. */
export function CommentBox({ type, row }: { type: RecordType; row: RecordRow }) {
  const t = useText(messages);
  const kept = useRestored<{ typed: string; id?: string }>('comment');
  const [typed, setTyped] = useState(kept?.typed);
  /** Stays with the text once that has been sent, so that sending it again after a lock cannot double it. */
  const commentId = useRef(kept?.id);
  useKeep('comment', () => (typed ? { typed, id: commentId.current } : undefined));
  const [error, setError] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const text = typed?.trim() ?? '';
  useUnsaved(text !== '');

  // Where storage fails the box still works, and leaving the page asks first.
  useEffect(() => {
    storedComment(row.id).then(
      (stored) => setTyped((since) => since ?? stored),
      () => undefined,
    );
  }, [row.id]);

  function write(next: string) {
    commentId.current = undefined;
    setTyped(next);
    storeComment(row.id, next).catch(() => undefined);
  }

  const savingOnce = useSavedOnce('comment', () => write(''));

  async function send(event: FormEvent) {
    event.preventDefault();
    if (!text || isBusy) return;
    setBusy(true);
    const change = commentChange(type, row, text, (commentId.current ??= uuid()));
    const failure = await savingOnce([row.id], () => queueAll(syncer(), [change])).then(
      ([outcome]) => refusalIn(outcome),
      errorText,
    );
    setBusy(false);
    setError(failure);
    if (!failure) write('');
  }

  return (
    <chakra.form display="grid" gap="2" _print={{ display: 'none' }} onSubmit={(event) => void send(event)}>
      <Field label={t('addComment')} error={error}>
        <Textarea
          rows={2}
          maxLength={limits.commentChars}
          readOnly={isBusy}
          value={typed ?? ''}
          onChange={({ target }) => write(target.value)}
        />
      </Field>
      <Button type="submit" justifySelf="end" aria-disabled={!text || isBusy}>
        {t('send')}
      </Button>
    </chakra.form>
  );
}
