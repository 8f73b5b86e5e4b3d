import { expressionBuilder } from 'kysely';
import type { ApiKey, ApiKeyQuery } from '#contract/api-keys';
import type { Page } from '#contract/lists';
import { selectPage } from '../../db/paging';
import { byPinyin } from '../../db/pinyin';
import type { Db, Tables } from '../../db/schema';
import { mentions } from '../../db/text';
import { instantOf } from '../../db/times';
import type { SignedInCall } from '../../http/route';
import type { Actor } from '../../identity/actor';
import { findKeys, standingKeys } from '../../identity/api-keys';
import { strongerAmong } from '../access/grants';
import { usersInScope } from '../access/scope';
import { personMentions } from '../users/lists';

const key = expressionBuilder<Tables, 'apiKeys'>();

/** Everyone is in their own data scope, so these include the actor's own. */
const visibleKeys = (db: Db, actor: Actor) =>
  standingKeys(db).where('makerId', 'in', db.selectFrom('users').select('id').where(usersInScope(actor)));

export async function keyPage(call: SignedInCall, query: ApiKeyQuery): Promise<Page<ApiKey>> {
  const { db, actor, now } = call;
  const namedMakers = db.selectFrom('users').select('id').where(personMentions(query.keywords));
  const rows = visibleKeys(db, actor)
    .select(['id', 'name', 'ending', 'roleId', 'makerId', 'createTime', 'expiresAt', 'lastUsedAt'])
    .select((row) => [
      row.selectFrom('roles').select('roles.name').whereRef('roles.id', '=', 'roleId').as('roleName'),
      row.selectFrom('users').select('nickname').whereRef('users.id', '=', 'makerId').as('makerName'),
    ])
    .where(
      key.or([mentions(['nameFold'], query.keywords, ['namePinyin']), key('makerId', 'in', namedMakers)]),
    );
  const { list, total } = await selectPage(rows, query, {
    unsorted: ['createTime', 'DESC'],
    emptyLast: { name: byPinyin('name'), expiresAt: 'expiresAt', lastUsedAt: 'lastUsedAt' },
  });
  if (list.length === 0) return { list: [], total };

  const found = await findKeys(
    db,
    now,
    key(
      'apiKeys.id',
      'in',
      list.map(({ id }) => id),
    ),
  );
  const stronger = await strongerAmong(
    call,
    list.map(({ makerId }) => makerId),
  );
  return {
    total,
    list: list.flatMap((row) => {
      const state = found.find(({ id }) => id === row.id)?.state;
      // It was revoked between the two queries.
      if (!state) return [];
      return {
        ...row,
        state,
        makerName: row.makerName ?? '',
        createTime: new Date(row.createTime).toISOString(),
        expiresAt: instantOf(row.expiresAt),
        lastUsedAt: instantOf(row.lastUsedAt),
        stronger: stronger.includes(row.makerId),
      };
    }),
  };
}
