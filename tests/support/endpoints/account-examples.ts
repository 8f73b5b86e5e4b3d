import { TOTP } from 'otpauth';
import { vi } from 'vitest';
import type { ContactType } from '#contract/profile';
import { recoveryApi } from '#contract/recovery';
import { transact } from '../../../server/db/transaction';
import { accountKey } from '../../../server/identity/throttle';
import { issueCode } from '../../../server/modules/codes/sent-codes';
import { setTwoFactor, storeSecret } from '../../../server/modules/two-factor/store';
import type { scene } from '../server-scene';
import { newSubscription, unusedPushHost } from '../stand-ins/push-service';
import { comeBack, standIn } from '../stand-ins/stand-in-provider';

/** The examples of the calls that need a password, a code or a session. Each first readies the caller for it. */
export function accountExamples(stage: Awaited<ReturnType<typeof scene>>, tag: string, userId?: string) {
  const { server } = stage;
  const { db } = server;
  const email = `${tag}@example.com`;
  const totp = new TOTP();

  async function caller() {
    await db.deleteFrom('sentCodes').execute();
    return db
      .selectFrom('users')
      .select(['id', 'username'])
      .where((user) => (userId ? user('id', '=', userId) : user('username', '=', 'admin')))
      .executeTakeFirstOrThrow();
  }

  async function codeFor(purpose: ContactType, contact: string) {
    const account = accountKey((await caller()).username);
    return transact(server, (tx) => issueCode(tx, { account, purpose, contact }));
  }

  async function enrolled(twoFactor: 0 | 1, body: object = { password: server.adminPassword }) {
    const { id } = await caller();
    await server.setPassword(id, server.adminPassword);
    await transact(server, async (tx) => {
      await storeSecret(tx, id, totp.secret.base32);
      await setTwoFactor(tx, id, twoFactor);
    });
    return { body };
  }

  /** A visit to the provider by someone who is linked to this user. */
  async function visitAs(id: string) {
    await server.restart(standIn);
    const { issuer } = standIn.singleSignOn;
    await db.deleteFrom('identities').where('userId', '=', id).execute();
    await db.insertInto('identities').values({ issuer, subject: tag, userId: id, createTime: 0 }).execute();
    return { body: await comeBack(server, { sub: tag }, 'required') };
  }

  const examples: Partial<Record<string, () => Promise<object>>> = {
    'profileApi.update': () => Promise.resolve({ body: { nickname: tag } }),
    'profileApi.sendCode': () => caller().then(() => ({ query: { contact: email, contactType: 'EMAIL' } })),
    'profileApi.bindEmail': async () => ({ body: { email, code: await codeFor('EMAIL', email) } }),
    'profileApi.bindMobile': async () => {
      const mobile = `+44${Number.parseInt(tag, 16)}`;
      return { body: { mobile, code: await codeFor('MOBILE', mobile) } };
    },
    'pushApi.subscribe': () =>
      Promise.resolve({ body: newSubscription(`https://${unusedPushHost}/${tag}`).subscription }),
    'receiptApi.missing': () =>
      Promise.resolve({ query: { keys: crypto.randomUUID(), files: crypto.randomUUID() } }),
    'receiptApi.withdraw': () => Promise.resolve({ body: { key: tag } }),
    'recoveryApi.forgot': () => Promise.resolve({ body: { username: tag } }),
    'recoveryApi.reset': async () => {
      await stage.newUser(tag, { email });
      await server.call(recoveryApi.forgot, { body: { username: tag } });
      const code = await vi.waitUntil(() => server.sent.find(({ to }) => to === email)?.code);
      return { body: { username: tag, code, newPassword: `a new password ${tag}` } };
    },
    'sessionApi.end': async () => {
      const now = server.clock.now();
      const session = {
        id: tag,
        generation: 1,
        createTime: now,
        lastSeenAt: now,
        address: '',
        userAgent: '',
      };
      await db
        .insertInto('sessions')
        .values({ ...session, userId: (await caller()).id })
        .execute();
      return { params: { id: tag } };
    },
    'singleSignOnApi.begin': () => server.restart(standIn).then(() => ({ body: {} })),
    'singleSignOnApi.finish': async () => visitAs(await stage.newUser(tag)),
    'singleSignOnApi.confirm': async () => visitAs((await caller()).id),
    'singleSignOnApi.identity': async () => ({ params: { id: await stage.newUser(tag) } }),
    'singleSignOnApi.unlink': async () => ({ params: { id: await stage.newUser(tag) } }),
    'twoFactorApi.enrol': () => enrolled(0),
    'twoFactorApi.confirm': () => enrolled(0, { code: totp.generate({ timestamp: server.clock.now() }) }),
    'twoFactorApi.replaceRecoveryCodes': () => enrolled(1),
    'twoFactorApi.turnOff': () => enrolled(1),
    'twoFactorApi.clear': async () => ({ params: { id: await stage.newUser(tag) } }),
  };
  return examples;
}
