import { Cancelled, OutcomeUnknown } from '@/api/errors';
import { defineMessages } from '@/i18n/messages';
import { errorText } from './error-text';

export const actionMessages = defineMessages('action', {
  on: ['{{action}} “{{name}}”', '{{action}}“{{name}}”'],
  waiting: ['Waiting for the server…', '正在等待服务器响应…'],
  sending: ['Uploading…', '正在上传…'],
  receiving: ['Downloading…', '正在下载…'],
  repeating: ['No answer yet. Asking again…', '暂无响应，正在重试…'],
  busy: ['The server is busy. Waiting for a turn…', '服务器繁忙，正在排队…'],
  cancelled: ['Cancelled.', '已取消。'],
  unknown: [
    'The server did not answer, so this may or may not have been done. It is safe to try again.',
    '服务器没有响应，尚不确定此操作是否已生效。可放心重试。',
  ],
  unknownCancelled: [
    'Cancelled, but the server may already have done it. It is safe to try again.',
    '已取消，但服务器可能已执行此操作。可放心重试。',
  ],
  checkFirst: [
    'No answer came, so this may or may not have been done. Check before you try again.',
    '未收到响应，尚不确定此操作是否已生效。请先确认再重试。',
  ],
  notDone: ['The server confirms that this was not done.', '服务器已确认：此操作未执行。'],
  earlierDone: [
    'Your earlier try went through, with what you had typed then. What you have changed since is not saved.',
    '你之前的提交已生效，内容以当时填写的为准。此后的修改尚未保存。',
  ],
  doneNamed: ['The server confirms that this was done: {{name}}', '服务器已确认此操作已生效：{{name}}'],
  notDoneNamed: [
    'The server confirms that this was not done: {{name}}',
    '服务器已确认此操作未执行：{{name}}',
  ],
});

const { t } = actionMessages;

/** The name of an action on a record, such as Revoke “Holiday hours”. */
export const actionOn = (action: string, name: string) => t('on', { action, name });

/** Why an action did not finish, without claiming that it failed where nobody knows. */
export function actionErrorText(error: unknown) {
  if (error instanceof OutcomeUnknown) return t(error.repeatable ? 'unknown' : 'checkFirst');
  if (!(error instanceof Cancelled)) return errorText(error);
  if (!error.sent) return t('cancelled');
  return t(error.repeatable ? 'unknownCancelled' : 'checkFirst');
}
