import { TOTP } from 'otpauth';
import { twoFactorApi } from '#contract/two-factor';
import { brandName } from '../../brand';
import { preparedWrite, write, type WriteCall } from '../../http/route';
import { confirmPassword } from '../../identity/confirm-password';
import type { Passwords } from '../../identity/passwords';
import { endOtherSessions } from '../../identity/sessions';
import { forbidden, ruleBroken } from '../../refusal';
import { refuseStrongerUser } from '../users/rules';
import { getUser } from '../users/service';
import { checkFirstCode } from './check';
import { clearTwoFactor, replaceRecoveryCodes, setTwoFactor, storeSecret } from './store';

const isOn = async ({ db, actor }: WriteCall) => (await getUser(db, actor, actor.id)).twoFactor === 1;

async function refuseWhileOn(call: WriteCall) {
  if (await isOn(call)) throw ruleBroken({ en: 'Two-factor sign-in is already on', zh: '两步验证已开启' });
}

const secretOf = async ({ db, actor }: WriteCall) =>
  (await db.selectFrom('authenticators').select('secret').where('userId', '=', actor.id).executeTakeFirst())
    ?.secret;

export const twoFactorRoutes = (passwords: Passwords) => [
  preparedWrite(twoFactorApi.enrol, async (call) => {
    const { id, username } = call.actor;
    await confirmPassword(call, passwords, call.body.password);
    // An authenticator takes a colon for the end of the issuer.
    const issuer = (await brandName(call.db, 'en')).replaceAll(':', ' ');
    // The defaults are what every authenticator takes: 160 random bits, SHA-1, 6 digits, 30 s.
    const totp = new TOTP({ issuer, label: username });
    return async (last) => {
      await refuseWhileOn(last);
      await storeSecret(last, id, totp.secret.base32);
      last.audit({ recordId: id });
      return { secret: totp.secret.base32, uri: totp.toString() };
    };
  }),

  preparedWrite(twoFactorApi.confirm, async ({ actor, body, commitPart }) => {
    const { secret, wrong } = await commitPart(async (part) => {
      await refuseWhileOn(part);
      return { secret: await secretOf(part), wrong: await checkFirstCode(part, actor, body.code) };
    });
    if (wrong) throw wrong;
    return async (last) => {
      await refuseWhileOn(last);
      if ((await secretOf(last)) !== secret)
        throw ruleBroken({ en: 'The setup was started again elsewhere', zh: '设置已在别处重新开始' });
      await setTwoFactor(last, actor.id, 1);
      await endOtherSessions(last, actor);
      last.audit({ recordId: actor.id });
      return replaceRecoveryCodes(last, actor.id);
    };
  }),

  preparedWrite(twoFactorApi.replaceRecoveryCodes, async (call) => {
    await confirmPassword(call, passwords, call.body.password);
    return async (last) => {
      if (!(await isOn(last))) throw ruleBroken({ en: 'Two-factor sign-in is off', zh: '两步验证未开启' });
      last.audit({ recordId: last.actor.id });
      return replaceRecoveryCodes(last, last.actor.id);
    };
  }),

  preparedWrite(twoFactorApi.turnOff, async (call) => {
    await confirmPassword(call, passwords, call.body.password);
    return async (last) => {
      if (last.actor.requiredTwoFactor) {
        throw ruleBroken({
          en: 'Your role requires two-factor sign-in, so it stays on',
          zh: '你的角色要求开启两步验证，不能关闭',
        });
      }
      await clearTwoFactor(last, last.actor.id);
      last.audit({ recordId: last.actor.id });
      return null;
    };
  }),

  write(twoFactorApi.clear, async (call) => {
    const { db, actor, params } = call;
    if (params.id === actor.id) {
      throw forbidden({
        en: 'Turn off your own in the personal centre, with your password',
        zh: '请在个人中心凭密码关闭自己的两步验证',
      });
    }
    await refuseStrongerUser(call, await getUser(db, actor, params.id));
    await clearTwoFactor(call, params.id);
    // If a role requires it, their open consoles now lead them to set it up again.
    call.publish({ type: 'rights', userId: params.id });
    return null;
  }),
];
