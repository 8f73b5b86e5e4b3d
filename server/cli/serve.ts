import { newPassword } from '#contract/fields';
import { limits } from '#contract/limits';
import type { LogSettings } from '../http/request-log';
import { isCommonPassword } from '../identity/passwords';
import { adminUsername, issueAdminPassword } from '../modules/first-run/admin-password';
import type { PushSettings } from '../modules/push/services';
import { StartupError } from '../startup-error';
import { channelsFrom } from './channels';
import { type DatabaseSettings, writableDatabase } from './database-location';
import { runServer, runUntilStopped, type ServerSettings } from './run-server';
import { secretsFrom } from './secrets';
import { singleSignOnFrom } from './single-sign-on';
import { readTls, type TlsSettings } from './tls';

interface Flags extends DatabaseSettings, PushSettings, TlsSettings {
  port: number;
  host: string;
  web: string;
  api?: string;
  databaseConnections: number;
  trustProxy?: string[];
  logLevel: LogSettings['level'];
}

async function checkAdminPassword(password: string) {
  if (!newPassword.safeParse(password).success) {
    throw new StartupError(
      `OUTPOST_ADMIN_PASSWORD must have ${limits.passwordMin} to ${limits.passwordMax} characters.`,
    );
  }
  if (await isCommonPassword(password)) {
    throw new StartupError('OUTPOST_ADMIN_PASSWORD is too common: choose another.');
  }
}

function metricsTokenFor({ api }: Flags) {
  const token = process.env.OUTPOST_METRICS_TOKEN || undefined;
  if (token && api) throw new StartupError('There are no metrics with --api: unset OUTPOST_METRICS_TOKEN.');
  if (!token || /^[!-~]{16,}$/.test(token)) return token;
  throw new StartupError('OUTPOST_METRICS_TOKEN must have 16 or more ASCII characters, and no space.');
}

async function serveInFrontOf(api: string, settings: ServerSettings) {
  const url = URL.parse(api);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname) {
    throw new StartupError('--api (OUTPOST_API) must be an http:// or https:// URL with no user or query.');
  }
  if (settings.singleSignOn)
    throw new StartupError('There is no single sign-on with --api: unset the OUTPOST_OIDC_ variables.');
  const { buildFront } = await import('../front');
  const build = (options: ServerSettings) => buildFront(url, options);
  await runUntilStopped(build, settings, (address) => [
    `Outpost is running at ${address}`,
    `Its back end is ${url.href}`,
  ]);
}

export async function serve(flags: Flags) {
  const settings: ServerSettings = {
    ...flags,
    tls: await readTls(flags),
    log: { level: flags.logLevel, stream: process.stderr },
    channels: channelsFrom(process.env),
    ...secretsFrom(process.env),
    metricsToken: metricsTokenFor(flags),
    singleSignOn: singleSignOnFrom(process.env),
  };
  if (flags.api) return serveInFrontOf(flags.api, settings);

  const adminPassword = process.env.OUTPOST_ADMIN_PASSWORD || undefined;
  if (adminPassword) await checkAdminPassword(adminPassword);
  await runServer(await writableDatabase(flags), settings, async (address, storage, passwords) => {
    // Only now: a second start that finds the port busy must not void the password that the first printed.
    const password = await issueAdminPassword(storage, passwords, adminPassword);
    const hint = password ? [`Sign in as ${adminUsername} with the password ${password}`] : [];
    return [`Outpost is running at ${address}`, ...hint];
  });
}
