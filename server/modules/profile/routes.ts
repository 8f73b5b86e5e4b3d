import { imageIdOf } from '#contract/images';
import { type ContactType, profileApi, profileForm } from '#contract/profile';
import { userForm } from '#contract/users';
import type { Background } from '../../background';
import { formOf, merge, sameForm } from '../../db/merge';
import type { Storage } from '../../db/transaction';
import { merging, ordinaryWrite, preparedWrite, read, recordLock } from '../../http/route';
import { invalidField } from '../../refusal';
import type { Channels } from '../codes/channels';
import { replacedMessage, undelivered } from '../codes/delivery';
import { recoveryCodesLeft } from '../two-factor/store';
import { changeUser, getUser } from '../users/service';
import { bindContact, sendContactCode } from './contacts';

export const profileRoutes = (storage: Storage, channels: Channels, background: Background) => [
  read(profileApi.read, async ({ db, actor }) => {
    const user = await getUser(db, actor, actor.id);
    return formOf(profileApi.read.result, {
      ...user,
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
  preparedWrite(profileApi.bindEmail, (call) =>
    bindContact(call, {
      purpose: 'EMAIL',
      contact: call.body.email,
      code: call.body.code,
      onReplaced: (previous) =>
        background(async () => {
          await channels.EMAIL?.send(replacedMessage(previous, call.actor.username)).catch(
            (error: unknown) => {
              throw undelivered(error);
            },
          );
        }),
    }),
  ),
];
