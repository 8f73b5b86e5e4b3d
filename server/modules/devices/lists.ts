import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import type { DeviceQuery, ManagedDevice } from '#contract/devices';
import type { Page } from '#contract/lists';
import { dataScopes } from '#contract/roles';
import { day } from '../../clock';
import { always, selectPage, whereAll } from '../../db/paging';
import { byPinyin } from '../../db/pinyin';
import type { Db, Tables } from '../../db/schema';
import { mentions } from '../../db/text';
import { instantOf } from '../../db/times';
import { deviceOf } from '../../http/user-agent';
import { notFound } from '../../refusal';
import { outsideScope, rootHolders } from '../access/scope';
import { peopleMentioning } from '../logs/people';
import { peopleInScope } from '../logs/scope';
import { concernsIn, urgencyAt } from './concerns';
import { peopleOn, type Reader } from './people';
import { findDevice, type StoredDevice } from './store';

const device = expressionBuilder<Tables, 'devices'>();

type UserIds = ReturnType<typeof peopleInScope>;

const isUsedBy = (db: Db, userIds: UserIds) =>
  device('ownerId', 'in', userIds).or(
    'devices.id',
    'in',
    db.selectFrom('devicePeople').select('deviceId').where('userId', 'in', userIds),
  );

/** A device goes by its people. Only holders of ROOT see each other's personal ones. */
function devicesInScope({ db, actor }: Reader): Expression<SqlBool> {
  if (actor.isRoot) return always;
  const byPeople = isUsedBy(db, peopleInScope(db, actor));
  if (actor.dataScope !== dataScopes.everything) return byPeople;
  return device('isShared', '=', 1).or('ownerId', 'not in', rootHolders).or(byPeople);
}

function deviceMentions({ db, actor }: Reader, keywords: string | undefined) {
  if (!keywords) return always;
  const named = db
    .selectFrom(peopleMentioning(db, keywords).as('named'))
    .select('named.id')
    .where('named.id', 'in', peopleInScope(db, actor));
  return device.or([
    mentions(['nameFold', 'address'], keywords, ['namePinyin']),
    // As one without a name is shown.
    device(sql<string>`'#' || substr(id, 1, 6)`, '=', keywords.toLowerCase()),
    isUsedBy(db, named as unknown as UserIds),
  ]);
}

const visibleDevices = (reader: Reader) =>
  whereAll(
    reader.db.selectFrom('devices').selectAll().select(urgencyAt(reader.now).as('urgency')),
    devicesInScope(reader),
  );

async function presentAll(reader: Reader, rows: (StoredDevice & { urgency: number })[]) {
  const peopleOf = await peopleOn(
    reader,
    rows.map(({ id }) => id),
  );
  const present = (row: (typeof rows)[number]): ManagedDevice => ({
    id: row.id,
    name: row.name,
    isShared: row.isShared === 1,
    state: row.state,
    stateTime: instantOf(row.stateTime),
    concerns: concernsIn(row.urgency),
    ip: row.address,
    ...deviceOf(row.userAgent),
    release: row.release,
    createTime: new Date(row.createTime).toISOString(),
    lastContactAt: new Date(row.lastContactAt).toISOString(),
    lastSyncAt: instantOf(row.lastSyncAt),
    clockErrorMs: row.clockErrorMs,
    persistent: row.persistent === null ? null : row.persistent === 1,
    usedBytes: row.usedBytes,
    quotaBytes: row.quotaBytes,
    unsent: row.unsent,
    unsentSince: instantOf(row.unsentSince),
    parked: row.parked,
    parkedSince: instantOf(row.parkedSince),
    ...peopleOf(row.id),
    current: row.id === reader.actor.deviceId,
  });
  return rows.map(present);
}

export async function devicePage(reader: Reader, query: DeviceQuery): Promise<Page<ManagedDevice>> {
  const { now } = reader;
  const { kind, status, silentDays } = query;
  let rows = whereAll(visibleDevices(reader), deviceMentions(reader, query.keywords));
  if (kind) rows = rows.where('isShared', '=', kind === 'shared' ? 1 : 0);
  if (silentDays) rows = rows.where('lastContactAt', '<=', now - silentDays * day);
  if (status === 'attention') rows = rows.where(urgencyAt(now), '>', 0);
  else rows = status ? rows.where('state', '=', status) : rows.where('state', '!=', 'retired');
  if (!query.field) rows = rows.orderBy('urgency', 'desc').orderBy('isShared', 'desc');

  const { list, total } = await selectPage(rows, query, {
    unsorted: ['name', 'ASC'],
    // One that has never synced is further behind than any that has.
    emptyLast: { name: byPinyin('name'), lastSyncAt: sql`coalesce(last_sync_at, 0)` },
  });
  return { list: await presentAll(reader, list), total };
}

export async function getDevice(reader: Reader, id: string) {
  const [found] = await presentAll(reader, await visibleDevices(reader).where('id', '=', id).execute());
  if (found) return found;
  if (await findDevice(reader.db, id)) throw outsideScope();
  throw notFound({ en: 'There is no such device', zh: '该设备不存在' });
}
