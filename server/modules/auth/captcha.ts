import { randomInt, randomUUID } from 'node:crypto';
import { type Code, codes } from '#contract/codes';
import type { Wording } from '#contract/language';
import { minute } from '../../clock';
import type { Db } from '../../db/schema';
import type { Attempt } from '../../identity/throttle';
import { atField, Refusal } from '../../refusal';
import { isUnexpired } from '../../stored-times';
import { drawDigits } from './captcha-image';

const lifetimeMs = 2 * minute;
/** Time to fetch a phone, or to find the recovery codes. */
const waiverMs = 10 * minute;

export async function issueCaptcha(db: Db, now: number) {
  const key = randomUUID();
  const answer = String(randomInt(10_000, 100_000));
  await db
    .insertInto('captchas')
    .values({ key, answer, expiresAt: now + lifetimeMs })
    .execute();
  return { captchaKey: key, captchaBase64: `data:image/png;base64,${drawDigits(answer).toString('base64')}` };
}

const refusal = (code: Code, wording: Wording) =>
  new Refusal(400, code, wording, atField('captchaCode', wording));

/** One try spends the captcha, right or wrong. */
export async function spendCaptcha(db: Db, now: number, key: string, typed: string) {
  if (!typed) {
    throw refusal(codes.captchaWrong, { en: 'Enter the digits in the picture', zh: '请输入图中的数字' });
  }
  const captcha = await db.deleteFrom('captchas').where('key', '=', key).returningAll().executeTakeFirst();
  if (!captcha || !isUnexpired(captcha.expiresAt, lifetimeMs, now)) {
    throw refusal(codes.captchaExpired, {
      en: 'The picture has expired; try the new one',
      zh: '验证码已过期，请重试',
    });
  }
  // Chinese input methods type full-width digits.
  if (typed.normalize('NFKC').replaceAll(' ', '') !== captcha.answer) {
    throw refusal(codes.captchaWrong, { en: 'The digits do not match the picture', zh: '验证码错误' });
  }
}

/** No caller can send it as a `captchaKey`, which holds no line break. */
const waiverKey = ({ account, address }: Attempt) => `${account}\n${address}`;

/** After a right password, spares the next try at the second step a captcha. A wrong password there ends that. */
export async function waiveCaptcha(attempt: Attempt) {
  const expiresAt = attempt.now + waiverMs;
  await attempt.db
    .insertInto('captchas')
    .values({ key: waiverKey(attempt), answer: '', expiresAt })
    .onConflict((conflict) => conflict.column('key').doUpdateSet({ expiresAt }))
    .execute();
}

export async function spendWaiver(attempt: Attempt) {
  const waiver = await attempt.db
    .deleteFrom('captchas')
    .where('key', '=', waiverKey(attempt))
    .returning('expiresAt')
    .executeTakeFirst();
  return waiver !== undefined && isUnexpired(waiver.expiresAt, waiverMs, attempt.now);
}
