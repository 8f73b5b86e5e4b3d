import { URI } from 'otpauth';
import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { codes } from '#contract/codes';
import { logApi } from '#contract/logs';
import { profileApi } from '#contract/profile';
import { roleApi } from '#contract/roles';
import { twoFactorApi } from '#contract/two-factor';
import { scene } from '../../../tests/support/server-scene';

test('a holder can only set it up, cannot turn it off, and sets it up again after a reset', async () => {
  const { server, admin, signedIn } = await scene();
  const kim = await signedIn({ username: 'kim' });
  const body = { password: kim.password };
  const editRole = (body) => admin.must(roleApi.update, { params: { id: kim.roleId }, body });
  const standing = async () => [
    (await kim.must(accountApi.me)).requiredTwoFactor,
    (await kim.call(profileApi.update, { body: { nickname: 'Kim' } })).code,
  ];
  const held = ['missing', codes.passwordChangeRequired];

  await editRole({ requiresTwoFactor: true });
  expect(await standing()).toEqual(held);
  const { uri } = await kim.must(twoFactorApi.enrol, { body });
  expect(await standing()).toEqual(held);
  const code = URI.parse(uri).generate({ timestamp: server.clock.now() });
  await kim.must(twoFactorApi.confirm, { body: { code } });
  expect((await kim.call(twoFactorApi.turnOff, { body })).msg).toMatch(/stays on/);
  expect(await standing()).toEqual(['on', codes.success]);

  await admin.must(twoFactorApi.clear, { params: { id: kim.id } });
  expect(await standing()).toEqual(held);
  await editRole({ status: 0 });
  expect(await standing()).toEqual([undefined, codes.success]);
});

test('a payload without the switch leaves it, a copy takes it, and the log names it', async () => {
  const { admin, newRole, auditOf } = await scene();
  const requires = async (id) => (await admin.must(roleApi.form, { params: { id } })).requiresTwoFactor;
  const id = await newRole('CASH');
  expect(await requires(id)).toBe(false);
  await admin.must(roleApi.update, { params: { id }, body: { requiresTwoFactor: true } });
  const entry = await admin.must(logApi.entry, { params: { id: (await auditOf(id)).at(-1).id } });
  expect(entry.changes).toMatchObject([{ label: 'Require two-factor sign-in', before: 'No', after: 'Yes' }]);

  const released = { name: 'Cashier', code: 'CASH', dataScope: 4, sort: 1, status: 1 };
  await admin.must(roleApi.update, { params: { id }, body: released });
  expect(await requires(id)).toBe(true);
  expect(await requires(await newRole('TILL', { copyOf: id }))).toBe(true);
  expect(await requires(await newRole('DESK', { copyOf: id, requiresTwoFactor: false }))).toBe(false);
});
