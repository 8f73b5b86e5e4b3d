// A proxy or a browser may deliver a second copy of a request, long after its author has read the refusal and given the
// change up. So a refusal is kept among the receipts, and the very same request under that key gets it again.
import { hash } from 'node:crypto';
import { type Code, codes } from '#contract/codes';
import type { Language, Wording } from '#contract/language';
import { Refusal, ruleBroken } from '../../refusal';

/**
 * The key of its row. No request's key has a tab, so a corrected request may still use the key itself, and be refused
 * in a row of its own. `request` is the text that tells the two apart.
 */
export const refusalKey = (key: string, request: string) => `${key}\t${hash('sha256', request, 'base64url')}`;

/** A refusal that is not about the change, which may come again as it is. */
export class PassingRefusal extends Refusal {}

/** Whether an answer is about the session or the server, so that the same change will be sent again. */
export const mustBeResent = ({ status, code }: { status: number; code: string }) =>
  status === 401 || status === 429 || status >= 500 || code === codes.passwordChangeRequired;

export const isFinal = (refusal: Refusal) => !(refusal instanceof PassingRefusal) && !mustBeResent(refusal);

interface Kept {
  status: number;
  code: Code;
  wording: Wording;
  data?: unknown;
}

export const packRefusal = ({ status, code, wording, details }: Refusal, language: Language) =>
  JSON.stringify({ status, code, wording, data: details.data?.(language) } satisfies Kept);

/** `packed` is empty once a long refusal has made way for newer ones. */
export function unpackRefusal(packed: string) {
  if (!packed) {
    return ruleBroken({
      en: 'This change was refused earlier. Send it anew to learn why',
      zh: '这项修改此前已被拒绝，请重新提交以查看原因',
    });
  }
  const { status, code, wording, data } = JSON.parse(packed) as Kept;
  return new Refusal(status, code, wording, { data: () => data ?? null });
}
