import { codes } from '#contract/codes';
import { type Language, say, type Wording } from '#contract/language';
import { limits } from '#contract/limits';
import { contacts, type ContactType } from '#contract/profile';
import { brandName } from '../../brand';
import type { Db } from '../../db/schema';
import { Refusal, ruleBroken } from '../../refusal';
import type { Channels, Message } from './channels';
import { DeliveryError } from './failures';
import type { Purpose } from './sent-codes';

export function channelFor(channels: Channels, type: ContactType) {
  const channel = channels[type];
  if (channel) return channel;
  const { setting } = contacts[type];
  throw ruleBroken({
    en: `This server cannot send codes there until an administrator sets ${setting}`,
    zh: `服务器尚不能向此处发送验证码，需要管理员设置 ${setting}`,
  });
}

const aims: Record<Purpose, Wording> = {
  MOBILE: { en: 'add this number to', zh: '绑定此手机号' },
  EMAIL: { en: 'add this address to', zh: '绑定此邮箱' },
  PASSWORD: { en: 'set the password of', zh: '设置密码' },
};

export async function codeMessage(
  db: Db,
  { to, code, username }: { to: string; code: string; username: string },
  purpose: Purpose,
  language: Language,
): Promise<Message> {
  const [aim, minutes, name] = [aims[purpose], limits.codeMinutes, await brandName(db, language)];
  const subject = { en: `Your ${name} code`, zh: `${name}验证码` };
  const text = {
    en: `${code} is your code to ${aim.en} the ${name} account ${username}. It lasts ${minutes} minutes. If you did not ask for it, ignore it and give it to nobody.`,
    zh: `验证码 ${code}，用于为${name}账号 ${username} ${aim.zh}，${minutes} 分钟内有效。如非本人操作请忽略，切勿告诉他人。`,
  };
  return { to, code, language, subject: say(subject, language), text: say(text, language) };
}

/** For the address that an account has just left. Whoever changed it chose the language, so it has both. */
export async function replacedMessage(db: Db, to: string, username: string): Promise<Message> {
  const [en, zh] = [await brandName(db, 'en'), await brandName(db, 'zh-cn')];
  return {
    to,
    language: 'en',
    subject: `Your ${en} email was changed · ${zh}邮箱已更换`,
    text: [
      `The ${en} account ${username} now has another email address, which can set its password. If you did not change it, tell an administrator at once.`,
      `${zh}账号 ${username} 已更换邮箱，新邮箱可用于设置密码。如非本人操作，请立即联系管理员。`,
    ].join('\n\n'),
  };
}

const unexplained = {
  en: 'The message could not be sent. Try again, or tell an administrator',
  zh: '消息发送失败，请重试或联系管理员',
};

export const undelivered = (error: unknown) =>
  new Refusal(502, codes.error, error instanceof DeliveryError ? error.wording : unexplained);
