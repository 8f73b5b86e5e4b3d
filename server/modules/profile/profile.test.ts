import { expect, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { imageApi, imageIdOf } from '#contract/images';
import { profileApi } from '#contract/profile';
import { recoveryApi } from '#contract/recovery';
import { dataScopes } from '#contract/roles';
import { userFileApi } from '#contract/user-files';
import { userApi } from '#contract/users';
import { writeHeaders } from '#contract/writes';
import { picture, scene } from '../../../tests/support/server-scene';
import { day, minute } from '../../clock';
import { removeExpired } from '../../housekeeping/schedule';

async function withKim(options) {
  const stage = await scene(options);
  const kim = await stage.signedIn({ username: 'kim' });
  const send = (contact, contactType = 'EMAIL') =>
    kim.call(profileApi.sendCode, { query: { contact, contactType } });
  const bind = (email, code = stage.server.sent.at(-1).code, more) =>
    kim.call(profileApi.bindEmail, { body: { email, code } }, more);
  return { ...stage, kim, send, bind };
}

test('a profile takes a name, a gender and an avatar, and nothing else', async () => {
  const { kim, roles, admin } = await withKim();
  const { userId } = await admin.must(accountApi.me);
  const others = {
    id: userId,
    username: 'x',
    mobile: '123456',
    email: 'x@example.com',
    roleIds: [roles.root],
  };
  await kim.must(profileApi.update, { body: { nickname: 'Kim Lee', gender: '2', ...others } });

  expect(await kim.must(profileApi.read)).toMatchObject({
    username: 'kim',
    nickname: 'Kim Lee',
    gender: 2,
    mobile: '',
    email: '',
    roleNames: 'Role of kim',
  });
  expect(await admin.must(profileApi.read)).toMatchObject({ nickname: 'Admin' });
});

test('an edit of the profile merges with an administrator’s, or conflicts with it', async () => {
  const { kim, admin } = await withKim();
  const base = { nickname: 'kim', gender: null };
  await admin.must(userApi.update, { params: { id: kim.id }, body: { nickname: 'Theirs' } });

  await kim.must(profileApi.update, { body: { ...base, gender: 1, base } });
  expect(await kim.must(profileApi.read)).toMatchObject({ nickname: 'Theirs', gender: 1 });
  expect(await kim.call(profileApi.update, { body: { ...base, nickname: 'Mine', base } })).toMatchObject({
    status: 409,
    data: { conflicts: ['nickname'] },
  });
});

test('an avatar is one’s own upload, is seen by those who see its user, and is kept while used', async () => {
  const { server, kim, signedIn, newImage } = await withKim();
  const wear = (avatar) => kim.call(profileApi.update, { body: { avatar } });
  for (const avatar of [await newImage(), 'https://example.com/me.png'])
    expect(await wear(avatar)).toMatchObject({
      status: 400,
      data: { fields: { avatar: expect.any(String) } },
    });

  const { url } = await kim.must(imageApi.upload, { file: picture });
  await wear(url);
  const statusFor = async (username, perms) => {
    const reader = await signedIn({ username, perms, dataScope: dataScopes.self });
    return (await reader.call(imageApi.read, { params: { id: imageIdOf(url) } })).status;
  };
  expect([await statusFor('chatter', ['sys:chat:join']), await statusFor('loner', [])]).toEqual([200, 404]);

  const weekLater = async () => {
    await server.clock.pass(8 * day);
    await removeExpired(server);
    return (await server.db.selectFrom('images').select('id').execute()).map(({ id }) => id);
  };
  expect(await weekLater()).toEqual([imageIdOf(url)]);
  const { accessToken: token } = await server.signIn('kim', kim.password);
  await server.call(profileApi.update, { body: { avatar: '' } }, { token });
  expect(await weekLater()).toEqual([]);
});

test('a code binds the contact that it went to, once, however it is typed', async () => {
  const { server, kim, send, bind } = await withKim();
  await send('kim@example.com');
  const [{ code }] = server.sent;
  await send('+44 (20) 7946-0958', 'MOBILE');

  expect((await bind('other@example.com', code)).status).toBe(400);
  const wide = code.replaceAll(/\d/g, (digit) => `${'０１２３４５６７８９'[digit]} `);
  expect((await bind('kim@example.com', wide, { headers: { [writeHeaders.key]: 'k' } })).status).toBe(200);
  expect((await bind('kim@example.com', code)).msg).toMatch(/^No code is valid/);
  await kim.must(profileApi.bindMobile, { body: { mobile: '+442079460958', code: server.sent[1].code } });

  expect(await kim.must(profileApi.read)).toMatchObject({
    email: 'kim@example.com',
    mobile: '+442079460958',
  });
  const [receipt] = await server.db.selectFrom('receipts').selectAll().execute();
  expect(receipt.fingerprint).toMatch(/^\$argon2/);
});

test('the address that an account leaves is told so', async () => {
  const { server, send, bind } = await withKim();
  for (const email of ['kim@example.com', 'KIM@example.com', 'other@example.com']) {
    await send(email);
    expect(await bind(email)).toMatchObject({ status: 200 });
    server.clock.advance(minute);
  }
  await expect
    .poll(() => server.sent.filter(({ code }) => !code))
    .toMatchObject([
      { to: 'KIM@example.com', text: expect.stringContaining('kim now has another email address') },
    ]);
});

test('a code is sent once a minute, and lasts five minutes or five tries', async () => {
  const { server, send, bind } = await withKim();
  const email = 'kim@example.com';
  await send(email);
  expect(await send('else@example.com')).toMatchObject({ status: 429 });

  await Promise.all(Array.from({ length: 8 }, () => bind(email, 'wrong')));
  expect(await server.db.selectFrom('wrongCodes').selectAll().execute()).toHaveLength(5);
  expect((await bind(email)).msg).toMatch(/^No code is valid/);

  server.clock.advance(minute);
  await send(email);
  server.clock.advance(5 * minute);
  expect((await bind(email)).msg).toMatch(/^No code is valid/);
  expect(server.sent).toHaveLength(2);
});

test('twenty wrong codes stop an account’s codes for a day', async () => {
  const { server, send, bind } = await withKim();
  for (let tried = 0; tried < 20; tried++) {
    if (tried % 4 === 0) {
      server.clock.advance(minute);
      await send('kim@example.com');
    }
    expect((await bind('kim@example.com', 'wrong')).status).toBe(400);
  }
  expect(await bind('kim@example.com')).toMatchObject({
    status: 429,
    msg: expect.stringContaining('20 a day'),
  });
  expect((await send('13800000000', 'MOBILE')).status).toBe(429);
});

test('another account’s address cannot be bound, which only its reader is told', async () => {
  const { newUser, send, bind } = await withKim();
  await newUser('lee', { email: 'Lee@example.com' });
  expect((await send('lee@example.com')).status).toBe(200);
  expect((await bind('lee@example.com')).data.fields).toEqual({ email: 'Another account already has this' });
});

test('a server without a channel names the setting', async () => {
  const { kim, send } = await withKim({ channels: {} });
  expect((await kim.must(profileApi.read)).channels).toEqual([]);
  expect((await send('kim@example.com')).msg).toContain('OUTPOST_SMTP_URL');
  expect((await send('13800000000', 'MOBILE')).msg).toContain('OUTPOST_SMS_WEBHOOK_URL');
});

test('the user form and an import change an email only with the right to set passwords, and never one’s own', async () => {
  const { server, kim, signedIn } = await withKim();
  const perms = ['sys:user:edit', 'sys:user:import'];
  const editor = await signedIn({ username: 'editor', perms });
  const outcomes = async ({ id, username }, tag) => {
    const { status } = await editor.call(userApi.update, {
      params: { id },
      body: { email: `${tag}@example.com` },
    });
    const file = new File(
      [`Username,Name,Email\n${username},${username},${tag}2@example.com\n`],
      'users.csv',
    );
    const { updated, rows } = await editor.must(userFileApi.import, { file, query: { update: 'true' } });
    return [status, updated, rows.flatMap(({ errors }) => errors.map(({ field }) => field))];
  };

  expect(await outcomes(kim, 'a')).toEqual([403, 0, ['email']]);
  await server.setPerms(editor.roleId, [...perms, 'sys:user:reset-password']);
  expect(await outcomes(kim, 'b')).toEqual([200, 1, []]);
  expect(await outcomes(editor, 'c')).toEqual([403, 0, ['email']]);
});

test('an address that was bound without the password cannot set one for three days', async () => {
  const { server, kim, send } = await withKim();
  const email = 'kim@example.com';
  async function bind(password?) {
    server.clock.advance(minute);
    await send(email);
    return kim.call(profileApi.bindEmail, { body: { email, code: server.sent.at(-1).code, password } });
  }
  const requests = () =>
    server.db.selectFrom('auditLog').select('id').where('action', 'like', '%/forgot').execute();
  async function getsCode() {
    const [mails, logged] = [server.sent.length, (await requests()).length];
    await server.call(recoveryApi.forgot, { body: { username: 'kim' } });
    await vi.waitUntil(async () => (await requests()).length > logged, 5000);
    return server.sent.length > mails;
  }

  expect((await bind('not the password')).data.fields).toHaveProperty('password');
  expect((await bind()).status).toBe(200);
  await bind();
  expect(Date.parse((await kim.must(profileApi.read)).emailHeldUntil)).toBeGreaterThan(
    server.clock.now() + 2.9 * day,
  );
  await server.clock.pass(2.9 * day);
  expect(await getsCode()).toBe(false);
  await server.clock.pass(0.1 * day);
  expect(await getsCode()).toBe(true);
});

test('with the password, an address counts at once, also one that was held', async () => {
  const { server, kim, send, bind } = await withKim();
  const email = 'kim@example.com';
  await send(email);
  await bind(email);
  server.clock.advance(minute);
  await send(email);
  await kim.must(profileApi.bindEmail, {
    body: { email, code: server.sent.at(-1).code, password: kim.password },
  });
  expect((await kim.must(profileApi.read)).emailHeldUntil).toBeNull();
});

test('an address that only looks like the last one is held too, and the last one is told', async () => {
  const { server, admin, kim, send, bind } = await withKim();
  await admin.must(userApi.update, { params: { id: kim.id }, body: { email: 'kim@example.com' } });
  await send('kim@exámple.com');
  expect((await bind('kim@exámple.com')).status).toBe(200);
  expect((await kim.must(profileApi.read)).emailHeldUntil).not.toBeNull();
  await vi.waitFor(() => expect(server.sent.at(-1).to).toBe('kim@example.com'), 5000);
});
