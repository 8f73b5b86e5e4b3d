import { Trash2 } from 'lucide-react';
import type { KeyboardEvent, MouseEvent } from 'react';
import { showError } from '@/actions/error-text';
import { useFormat } from '@/i18n/format';
import { useText } from '@/i18n/messages';
import type { Line } from './lines';
import { messages } from './messages';
import { deleteMessage } from './writes';

function moveByArrow(event: KeyboardEvent<HTMLElement>) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [
    ...(event.currentTarget.closest('ol')?.querySelectorAll<HTMLElement>('[data-delete]') ?? []),
  ];
  buttons[buttons.indexOf(event.currentTarget) + step]?.focus();
}

/** A moderator has hundreds of these, so Tab stops at one and the arrow keys reach the rest. */
export function DeleteButton({ line, isTabStop }: { line: Line; isTabStop: boolean }) {
  const t = useText(messages);
  const time = useFormat().time(line.createTime);

  function confirm({ currentTarget }: MouseEvent) {
    // The question hands the focus back to where it found it, and this button will be gone.
    currentTarget.closest('article')?.focus();
    deleteMessage(line).catch(showError);
  }

  return (
    <button
      data-delete
      type="button"
      tabIndex={isTabStop ? 0 : -1}
      aria-label={t('deleteOf', { name: line.sender.nickname, time })}
      title={t('delete')}
      onClick={confirm}
      onKeyDown={moveByArrow}
    >
      <Trash2 />
    </button>
  );
}
