import { createTransport } from 'nodemailer';
import type { Language } from '#contract/language';
import type { ContactType } from '#contract/profile';
import { second } from '../../clock';

export interface Message {
  to: string;
  /** Absent from one that only informs. */
  code?: string;
  subject: string;
  text: string;
  language: Language;
}

export interface Channel {
  send: (message: Message) => Promise<void>;
  /** Rejects if nothing could be sent just now, to anyone. */
  check?: () => Promise<unknown>;
}

/** Those that are set up. */
export type Channels = Partial<Record<ContactType, Channel>>;

const patienceMs = 10 * second;

export function smtpChannel(url: string, from: string): Channel {
  const transport = createTransport({
    url,
    dnsTimeout: patienceMs,
    connectionTimeout: patienceMs,
    greetingTimeout: patienceMs,
    socketTimeout: patienceMs,
  });
  return {
    check: () => transport.verify(),
    async send({ to, subject, text }) {
      // As a string, an address with a comma in it would be read as two.
      await transport.sendMail({ from, to: { name: '', address: to }, subject, text });
    },
  };
}

export const webhookChannel = (url: string): Channel => ({
  async send({ to, code, text, language }) {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ to, code, text, language }),
      redirect: 'manual',
      signal: AbortSignal.timeout(patienceMs),
    });
    await response.body?.cancel();
    if (!response.ok)
      throw Object.assign(new Error('The webhook refused'), { code: `HTTP ${response.status}` });
  },
});
