import { existsSync } from 'node:fs';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { singleSignOnVariables } from './single-sign-on';

export function port(value: string) {
  if (/^\d{1,5}$/.test(value) && Number(value) <= 65_535) return Number(value);
  throw new InvalidArgumentError('Use a number from 0 to 65535.');
}

export function connections(value: string) {
  if (/^\d{1,4}$/.test(value) && Number(value) >= 4) return Number(value);
  throw new InvalidArgumentError('Use a number from 4 to 9999.');
}

/** An empty host would mean every address, and an empty folder the current one. */
export function filled(value: string) {
  if (value.trim()) return value;
  throw new InvalidArgumentError('It cannot be empty.');
}

export function consoleFolder(value: string) {
  if (existsSync(join(filled(value), 'index.html'))) return value;
  throw new InvalidArgumentError('That folder holds no index.html.');
}

function isRange(text: string) {
  const [, address = '', bits = 1] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text) ?? [];
  return isIP(address) !== 0 && Number(bits) <= (isIP(address) === 4 ? 32 : 128);
}

export function proxies(value: string) {
  const entries = value.split(',').map((entry) => entry.trim());
  if (entries.every((entry) => entry === 'loopback' || isRange(entry))) return entries;
  throw new InvalidArgumentError(
    'List the proxies by address or range, such as 10.0.0.0/24, or say loopback.',
  );
}

/** Takes a whole URL too, and gives each as a URL's `host` is spelled. */
export const hosts = (value: string) =>
  value.split(',').map((entry) => {
    const url = URL.parse(entry.includes('://') ? entry : `https://${entry.trim()}`);
    if (url?.protocol === 'https:' && /^(\*\.)?[^*]+$/.test(url.host)) return url.host;
    throw new InvalidArgumentError('List HTTPS hosts, such as push.example.com:8443 or *.push.example.com.');
  });

export function contactAddress(value: string) {
  if (/^(mailto:\S+@|https:\/\/)\S+$/.test(value) && URL.canParse(value)) return value;
  throw new InvalidArgumentError('Use an address such as mailto:it@example.com.');
}

/** A flag that is also a variable: --tls-key is OUTPOST_TLS_KEY. */
export const setting = (name: string, placeholder: string, description: string) =>
  new Option(`--${name} <${placeholder}>`, description)
    .env(`OUTPOST_${name.toUpperCase().replaceAll('-', '_')}`)
    .argParser(filled);

/** These have no flag, since a command line is no place for a secret. */
const secretVariables = {
  OUTPOST_ADMIN_PASSWORD: "admin's first password",
  OUTPOST_SECRET: 'encrypts two-factor secrets and keys in the database',
  OUTPOST_OLD_SECRET: 'the previous one, for the start that changes or removes it',
  OUTPOST_METRICS_TOKEN: 'turns on /prod-api/metrics, for whoever brings it',
  OUTPOST_SMTP_URL: 'smtp:// or smtps:// URL through which codes and urgent notices are emailed',
  OUTPOST_SMTP_FROM: 'the sender of those emails',
  OUTPOST_SMS_WEBHOOK_URL: 'URL to which those are posted for mobiles',
  ...singleSignOnVariables,
};

export const variablesHelp = [
  '\nVariables:',
  ...Object.entries(secretVariables).map(([name, meaning]) => `  ${name.padEnd(28)}${meaning}`),
].join('\n');

/** A mistyped name would otherwise mean the default. It is no error, since Kubernetes sets such names too. */
export function warnOfUnknownVariables({ options }: Command) {
  const known = [...options.map((option) => option.envVar), ...Object.keys(secretVariables)];
  for (const name of Object.keys(process.env)) {
    if (name.startsWith('OUTPOST_') && !known.includes(name))
      process.stderr.write(`${name} is not a setting, and is ignored: see outpost serve --help.\n`);
  }
}
