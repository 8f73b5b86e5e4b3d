import { twoFactorApi } from '#contract/two-factor';
import { call } from '@/api/client';
import { ApiError, isAnswerLost, isTransient } from '@/api/errors';
import { own } from '@/api/own-storage';
import type { SendOptions } from '@/api/transport';

// The server keeps no copy of an answer that holds a key or recovery codes. If one is lost on the way, nobody has
// seen it, so the remedy is to ask for another.

const againIfLost = <T>(ask: () => Promise<T>) =>
  ask().catch((error: unknown) => {
    if (isAnswerLost(error)) return ask();
    throw error;
  });

// In storage, since the page may be closed before the answer comes.
const unseenKey = (userId: string) => `recovery_codes_unseen:${userId}`;

/** Whether this device asked for recovery codes, and never got them. */
export const hasUnseenCodes = (userId: string) => own.local.getItem(unseenKey(userId)) !== null;

async function notingUnseen<T>(userId: string, ask: () => Promise<T>) {
  const hadUnseen = hasUnseenCodes(userId);
  const forget = () => own.local.removeItem(unseenKey(userId));
  own.local.setItem(unseenKey(userId), '');
  try {
    const codes = await ask();
    forget();
    return codes;
  } catch (error) {
    if (!hadUnseen && error instanceof ApiError && !isTransient(error) && !isAnswerLost(error)) forget();
    throw error;
  }
}

export const enrol = (password: string, options: SendOptions) =>
  againIfLost(() => call(twoFactorApi.enrol, { body: { password } }, options));

export const confirm = (userId: string, code: string, options: SendOptions) =>
  notingUnseen(userId, () => call(twoFactorApi.confirm, { body: { code } }, options));

export const replaceCodes = (userId: string, password: string, options: SendOptions) =>
  againIfLost(() =>
    notingUnseen(userId, () => call(twoFactorApi.replaceRecoveryCodes, { body: { password } }, options)),
  );
