import { codes } from '#contract/codes';
import { Refusal } from '../../refusal';

export const refused = (en: string, zh: string) => new Refusal(400, codes.signInRefused, { en, zh });

export const visitIsOver = () =>
  refused(
    'This sign-in has expired, was used already, or began in another tab. Start again',
    '此次登录已过期、已被使用，或是在其他标签页发起的，请重新登录',
  );

/** The provider is down or slow. The same request may succeed later. */
export const providerAway = (label: string, isSlow: boolean) =>
  new Refusal(
    503,
    codes.error,
    isSlow
      ? { en: `${label} took too long to answer. Try again later`, zh: `${label} 响应超时，请稍后重试` }
      : { en: `${label} cannot be reached. Try again later`, zh: `无法连接 ${label}，请稍后重试` },
  );

/** `cause` is a fixed word of the protocol or the library, which an administrator can look up. */
export const providerWrong = (label: string, cause: string) =>
  refused(
    `${label} gave an answer that cannot be used (${cause}). Ask an administrator to check the single sign-on settings`,
    `${label} 的响应无法使用（${cause}），请联系管理员检查单点登录设置`,
  );
