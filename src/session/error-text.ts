import { ApiError, SessionEnded, Unreachable } from '@/api/errors';
import { common } from '@/i18n/common';
import { toast } from '@/ui/toast';
import { sessionMessages } from './messages';

/** An error as a user should read it. */
export function errorText(error: unknown) {
  if (error instanceof ApiError) return error.message || common.t('systemError');
  if (error instanceof Unreachable) return common.t('unreachable');
  if (error instanceof SessionEnded) return sessionMessages.t('expired');
  return common.t(error instanceof DOMException ? 'storageFailed' : 'systemError');
}

export function showError(error: unknown) {
  // The end of a session has its own notice.
  if (!(error instanceof SessionEnded)) toast('error', errorText(error));
}
