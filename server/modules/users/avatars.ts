import { sql } from 'kysely';
import { imageIdOf } from '#contract/images';
import { holds } from '#contract/permissions';
import type { Db } from '../../db/schema';
import type { WriteCall } from '../../http/route';
import type { Actor } from '../../identity/actor';
import { usersInScope } from '../access/scope';
import { holdImages } from '../images/uses';

/** The users whose avatars the actor may see. The chat room shows people from every department. */
export const picturedUsers = (db: Db, actor: Actor) =>
  sql<string>`${db
    .selectFrom('users')
    .select('id')
    .where(holds(actor, 'sys:chat:join') ? sql<boolean>`true` : usersInScope(actor))}`;

/** Keeps the image for as long as it is this user's. It must be the caller's own upload: many will see it. */
export function holdAvatar(call: WriteCall, userId: string, avatar: string) {
  const id = imageIdOf(avatar);
  return holdImages(call, { resource: 'users', recordId: userId }, id ? [id] : [], {
    holders: {},
    field: 'avatar',
  });
}
