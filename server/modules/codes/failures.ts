import type { Wording } from '#contract/language';

// Why a message did not go out, in words for whoever waits for it. The other side's own words are never
// passed on: they may repeat the message, or a password in its URL.

/** What nodemailer adds to an error. */
interface MailError extends Error {
  code?: string;
  /** The SMTP command that was refused, and the status of the refusal. */
  command?: string;
  responseCode?: number;
}

const retry = { en: 'Try again later, or tell an administrator', zh: '请稍后重试，或联系管理员' };
const report = { en: 'Tell an administrator', zh: '请联系管理员' };
const check = { en: 'Check it for a typing mistake', zh: '请检查是否输入有误' };

/** What the mail server or the SMS service did, and what to do about it. */
const reasons = {
  unknownHost: [{ en: 'could not be found by its name', zh: '的域名无法解析' }, report],
  unreachable: [{ en: 'could not be reached', zh: '无法连接' }, retry],
  silent: [{ en: 'did not answer in time', zh: '未及时响应' }, retry],
  insecure: [
    { en: 'offered no secure connection that can be trusted', zh: '无法建立可信的加密连接' },
    report,
  ],
  credentials: [
    { en: "did not accept this server's password or key", zh: '不接受本系统的密码或密钥' },
    report,
  ],
  wrongUrl: [{ en: 'is not at the address that is set for it', zh: '的地址配置有误' }, report],
  busy: [{ en: 'is busy or out of order', zh: '繁忙或出现故障' }, retry],
  sender: [{ en: "does not accept mail from this server's address", zh: '不接受本系统的发件地址' }, report],
  address: [{ en: 'does not accept this address', zh: '不接受该邮箱地址' }, check],
  number: [{ en: 'does not accept this number', zh: '不接受该手机号' }, check],
  message: [{ en: 'refused it', zh: '拒绝了该消息' }, report],
} satisfies Record<string, [Wording, Wording]>;
type Reason = keyof typeof reasons;

const services = {
  mail: { en: 'The email could not be sent: the mail server', zh: '邮件发送失败：邮件服务器' },
  sms: { en: 'The text message could not be sent: the SMS service', zh: '短信发送失败：短信服务' },
};

export class DeliveryError extends Error {
  readonly wording: Wording;
  /** The address or number was turned away, so another try would be too. */
  readonly isAboutRecipient: boolean;

  constructor(service: keyof typeof services, reason: Reason) {
    const [who, [what, advice]] = [services[service], reasons[reason]];
    const wording = { en: `${who.en} ${what.en}. ${advice.en}`, zh: `${who.zh}${what.zh}。${advice.zh}` };
    super(wording.en);
    this.wording = wording;
    this.isAboutRecipient = reason === 'address' || reason === 'number';
  }
}

/** Node's TLS errors have dozens of codes, and nodemailer overwrites them. */
const isAboutTls = (message = '') => /certificate|SSL|TLS/.test(message);

export function mailReason({ code, command, responseCode = 0, message }: MailError): Reason {
  if (code === 'EDNS') return 'unknownHost';
  if (code === 'ETIMEDOUT') return 'silent';
  if (code === 'ETLS' || (code === 'ESOCKET' && isAboutTls(message))) return 'insecure';
  // In SMTP, 4xx means "not now", and 530 "sign in first".
  if (responseCode >= 400 && responseCode < 500) return 'busy';
  if (code === 'EAUTH' || code === 'ENOAUTH' || responseCode === 530) return 'credentials';
  if (code === 'EMESSAGE' || command === 'DATA') return 'message';
  if (code === 'EENVELOPE') return command === 'MAIL FROM' ? 'sender' : 'address';
  return 'unreachable';
}

/** For a webhook that gave no answer. */
export function fetchReason(error: Error): Reason {
  if (error.name === 'TimeoutError') return 'silent';
  const cause = error.cause as NodeJS.ErrnoException | undefined;
  if (cause?.syscall === 'getaddrinfo') return 'unknownHost';
  return isAboutTls(cause?.message) ? 'insecure' : 'unreachable';
}

/** For a webhook that answered with something other than success. */
export function statusReason(status: number): Reason {
  if (status === 429 || status >= 500) return 'busy';
  if (status === 401 || status === 403) return 'credentials';
  if (status < 400 || status === 404 || status === 405) return 'wrongUrl';
  return status === 400 || status === 422 ? 'number' : 'message';
}
