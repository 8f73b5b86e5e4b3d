import { ApiError, isStorageFull, SessionEnded, Unreachable } from '@/api/errors';
import { common } from '@/i18n/common';
import { sessionMessages } from '@/session/messages';
import { toast } from '@/ui/toast';

/** An error as a user should read it. */
export function errorText(error: unknown) {
  if (error instanceof ApiError) return error.message || common.t('systemError');
  if (error instanceof Unreachable) return common.t('unreachable');
  if (error instanceof SessionEnded) return sessionMessages.t('expired');
  if (isStorageFull(error)) return common.t('storageFull');
  if (error instanceof DOMException) return common.t('browserFailed', { name: error.name });
  return common.t('systemError');
}

export function showError(error: unknown) {
  // The end of a session has its own notice.
  if (!(error instanceof SessionEnded)) toast('error', errorText(error));
}
