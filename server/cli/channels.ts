import { contacts } from '#contract/profile';
import { type Channel, type Channels, smtpChannel, webhookChannel } from '../modules/codes/channels';
import { StartupError } from '../startup-error';

/** These are variables and not flags, and no message repeats one, since each may hold a password. */
function urlIn(variables: NodeJS.ProcessEnv, name: string, schemes: readonly string[]) {
  const value = variables[name];
  if (!value) return undefined;
  const url = URL.parse(value);
  if (url?.hostname && schemes.includes(`${url.protocol}//`)) return url;
  throw new StartupError(`${name} must be a URL that starts with ${schemes.join(' or ')}.`);
}

export function channelsFrom(variables: NodeJS.ProcessEnv): Channels {
  const smtp = urlIn(variables, contacts.EMAIL.setting, ['smtp://', 'smtps://']);
  const webhook = urlIn(variables, contacts.MOBILE.setting, ['http://', 'https://']);
  if (webhook?.username || webhook?.password) {
    throw new StartupError(
      `${contacts.MOBILE.setting} cannot hold a user or password: put a key in its path or query.`,
    );
  }
  const login = smtp?.username.replace('%40', '@');
  const from = variables.OUTPOST_SMTP_FROM || (login?.includes('@') ? login : `outpost@${smtp?.hostname}`);
  return {
    ...(webhook && { MOBILE: webhookChannel(webhook.href) }),
    ...(smtp && { EMAIL: smtpChannel(smtp.href, from) }),
  };
}

const terminal: Channel = {
  send: ({ to, text }) => Promise.resolve(void process.stdout.write(`To ${to}: ${text}\n`)),
};

/** The demo reaches nobody, so it prints what it would send. */
export const printingChannels: Channels = { MOBILE: terminal, EMAIL: terminal };
