import * as z from 'zod/mini';
import { attachmentApi } from '#contract/attachments';
import { batchedChange } from '#contract/batch';
import { fromBase64, importKey } from '#contract/cipher';
import { id } from '#contract/fields';
import { limits } from '#contract/limits';
import type { Parcel } from '#contract/parcels';
import { idempotencyKey } from '#contract/receipts';
import { type Contents, openParcel, type SealingKey } from '#contract/sealing';
import { unpackSecret } from '../../db/stored-secrets';
import type { Storage } from '../../db/transaction';
import { liveSession } from '../../identity/sessions';

const count = z.int().check(z.gte(0));

const contentsSchema: z.ZodMiniType<Contents> = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('change'),
    number: z.int().check(z.gte(1)),
    after: count,
    needs: z.array(idempotencyKey),
    heardAt: z.number(),
    change: z.omit(batchedChange, { onRefusal: true }),
  }),
  z.object({
    kind: z.literal('piece'),
    id,
    ...attachmentApi.sendPiece.query.shape,
    ...attachmentApi.sendPiece.upload.fields.shape,
    bytes: z.instanceof(Uint8Array).check(z.refine(({ length }) => length <= limits.pieceBytes)),
    language: z.enum(['en', 'zh-cn']),
  }),
]);

/** Whoever sealed a parcel. */
export interface Author {
  userId: string;
  sessionId: string;
  /** They must first change their password, or set up two-factor sign-in. */
  mustSetUp: boolean;
  key: SealingKey;
  /** The highest number of a parcel that had been dealt with under their key, when this one was opened. */
  position: number;
}

/** Nothing if its key is unknown or has ended, or if it does not open or makes no sense. */
export async function unseal(storage: Storage, { keyId, sealed }: Parcel) {
  const { db, clock } = storage;
  const stored = await db
    .selectFrom('sealingKeys')
    .innerJoin('users', 'users.id', 'sealingKeys.userId')
    .select(['userId', 'sessionId', 'secret', 'position', 'mustChangePassword', 'twoFactor'])
    .select((user) =>
      user
        .exists(
          user
            .selectFrom('userRoles')
            .innerJoin('roles', 'roles.id', 'userRoles.roleId')
            .select('roleId')
            .whereRef('userRoles.userId', '=', 'users.id')
            .where('roles.status', '=', 1)
            .where('requiresTwoFactor', '=', 1),
        )
        .as('isTwoFactorRequired'),
    )
    .where('sealingKeys.id', '=', keyId)
    .executeTakeFirst();
  if (!stored?.sessionId || !(await liveSession(db, stored.sessionId, clock.now()))) return undefined;

  const { userId, sessionId, position } = stored;
  const secret = await unpackSecret(storage, `sealingKey ${keyId}`, stored.secret);
  const key = { id: keyId, key: await importKey(fromBase64(secret)) };
  const { data: contents } = contentsSchema.safeParse(await openParcel(key, sealed).catch(() => undefined));
  const author: Author = {
    userId,
    sessionId,
    position,
    key,
    mustSetUp: Boolean(stored.mustChangePassword || (stored.isTwoFactorRequired && !stored.twoFactor)),
  };
  return contents && { author, contents };
}
