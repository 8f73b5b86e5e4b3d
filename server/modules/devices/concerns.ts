import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import { type Concern, concerns } from '#contract/devices';
import manifest from '../../../package.json' with { type: 'json' };
import { day, minute } from '../../clock';
import type { Tables } from '../../db/schema';

/** Longer than a shift, and longer than a weekend. */
const oldUnsentMs = day;
const silentMs = 3 * day;
/** A report may be a while on its way. */
const clockErrorMs = 5 * minute;
/** Most lost devices never come back, and must not head the list for ever. */
const lossMs = 30 * day;

const device = expressionBuilder<Tables, 'devices'>();

function conditionsAt(now: number): Record<Concern, Expression<SqlBool>> {
  const inUse = device('state', 'in', ['active', 'retiring']);
  const isHeard = device('lastContactAt', '>', now - silentMs);
  // A personal browser that holds no work may be left alone for as long as its user likes.
  const isReliedOn = inUse.and(device('isShared', '=', 1).or('unsent', '>', 0).or('parked', '>', 0));
  const isCurrent = device.or([isReliedOn, inUse.and(isHeard)]);
  return {
    'old-unsent': inUse.and('unsentSince', '<=', now - oldUnsentMs),
    parked: inUse.and('parked', '>', 0),
    silent: isReliedOn.and(device.not(isHeard)),
    unsynced: isReliedOn
      .and(isHeard)
      .and(device.fn.coalesce('lastSyncAt', 'devices.createTime'), '<=', now - silentMs),
    lost: device('state', '=', 'lost').and(
      device('stateTime', '>', now - lossMs).or('lastContactAt', '>', now - lossMs),
    ),
    retiring: device('state', '=', 'retiring'),
    'storage-full': isCurrent.and(sql<SqlBool>`quota_bytes > 0 and used_bytes >= quota_bytes * 0.9`),
    clock: isCurrent.and(sql<number>`abs(clock_error_ms)`, '>', clockErrorMs),
    'not-persistent': isReliedOn.and('persistent', '=', 0),
    'old-release': isCurrent.and('release', 'not in', ['', manifest.version]),
  };
}

const bitOf = (concern: Concern) => 2 ** (concerns.length - 1 - concerns.indexOf(concern));

/** A device's concerns as the bits of one number, which is the higher the more pressing they are. */
export function urgencyAt(now: number) {
  const conditions = conditionsAt(now);
  const bits = concerns.map(
    (one) => sql`case when ${conditions[one]} then ${sql.lit(bitOf(one))} else 0 end`,
  );
  return sql<number>`(${sql.join(bits, sql` + `)})`;
}

export const concernsIn = (urgency: number) => concerns.filter((concern) => urgency & bitOf(concern));
