import { imageIdOf } from '#contract/images';
import { type ContactType, profileApi, profileForm } from '#contract/profile';
import { userForm } from '#contract/users';
import type { Background } from '../../background';
import { formOf, merge, sameForm } from '../../db/merge';
import type { Db } from '../../db/schema';
import type { Storage } from '../../db/transaction';
import { merging, ordinaryWrite, preparedWrite, read, recordLock } from '../../http/route';
import { confirmPassword } from '../../identity/confirm-password';
import type { Passwords } from '../../identity/passwords';
import { invalidField } from '../../refusal';
import type { Channels } from '../codes/channels';
import { replacedMessage, undelivered } from '../codes/delivery';
import { recoveryCodesLeft } from '../two-factor/store';
import { emailHeldUntil, holdEmail, releaseEmail } from '../users/held-email';
import { changeUser, getUser } from '../users/service';
import { bindContact, sendContactCode } from './contacts';

async function tellOldAddress(db: Db, channels: Channels, address: string, username: string) {
  await channels.EMAIL?.send(await replacedMessage(db, address, username)).catch((error: unknown) => {
    throw undelivered(error);
  });
}

export const profileRoutes = (
  storage: Storage,
  passwords: Passwords,
  channels: Channels,
  background: Background,
) => [
  read(profileApi.read, async ({ db, now, actor }) => {
    const user = await getUser(db, actor, actor.id);
    const heldUntil = await emailHeldUntil(db, now, user);
    return formOf(profileApi.read.result, {
      ...user,
      emailHeldUntil: heldUntil ? new Date(heldUntil).toISOString() : null,
      channels: Object.keys(channels) as ContactType[],
      twoFactor: user.twoFactor ? { recoveryCodesLeft: await recoveryCodesLeft(db, actor.id) } : null,
    });
  }),

  ordinaryWrite(
    merging(profileApi.update),
    ({ actor }) => [recordLock('users', actor.id)],
    async (call) => {
      const stored = await getUser(call.db, call.actor, call.actor.id);
      const own = merge(profileForm, stored, call.body);
      if (sameForm(own, stored)) return null;
      if (own.avatar && own.avatar !== stored.avatar && !imageIdOf(own.avatar)) {
        throw invalidField('avatar', {
          en: 'Use the address of an image that you have uploaded',
          zh: '请使用你上传的图片的地址',
        });
      }
      await changeUser(call, stored, { ...formOf(userForm, stored), ...own });
      return null;
    },
  ),

  read(profileApi.sendCode, (call) => sendContactCode(storage, channels, call)),
  preparedWrite(profileApi.bindMobile, (call) =>
    bindContact(call, { purpose: 'MOBILE', contact: call.body.mobile, code: call.body.code }),
  ),
  preparedWrite(profileApi.bindEmail, async (call) => {
    const { email, code, password } = call.body;
    if (password) await confirmPassword(call, passwords, password);
    return bindContact(call, {
      purpose: 'EMAIL',
      contact: email,
      code,
      async onBound(last, change) {
        if (password) await releaseEmail(last, last.actor.id);
        else if (change) await holdEmail(last, last.actor.id, email);
        if (change?.previous)
          background(() => tellOldAddress(storage.db, channels, change.previous, last.actor.username));
      },
    });
  }),
];
