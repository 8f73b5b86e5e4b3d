import { expressionBuilder } from 'kysely';
import { type RecordType, statesToApprove } from '#contract/records/record-type';
import { day } from '../clock';
import { rowsAtOnce, type Sweep } from '../db/expiry';
import { always } from '../db/paging';
import type { Tables } from '../db/schema';
import type { Actor } from '../identity/actor';
import { trustedAgo } from '../trusted-time';
import { recordsOf } from './store';
import { latestTypes, standingOf } from './types';

const record = expressionBuilder<Tables, 'records'>();

/** The records that the actor's device keeps, of those that they may see. */
export function keptBy(actor: Actor, type: RecordType, keptFrom: number) {
  const { keep = {}, workflow } = type.definition;
  if (!keep.mine && !keep.open && !keep.days) return always;
  const openStates = workflow?.states.filter(({ closed }) => !closed).map(({ id }) => id) ?? [];
  const isOpen = openStates.length > 0 ? record('state', 'in', openStates) : record.lit(false);
  const isAssigned = record('assigneeId', '=', actor.id);
  const current = [
    ...(keep.open ? [isOpen] : []),
    ...(keep.days ? [record('updateTime', '>=', keptFrom)] : []),
  ];
  const wanted = [
    ...(keep.mine ? [isAssigned.or('createBy', '=', actor.id)] : []),
    ...(current.length > 0 ? [record.or(current)] : []),
  ];
  const awaiting = statesToApprove(actor, type).map((state) => record('state', '=', state));
  return record.or([record.and(wanted), isAssigned.and(isOpen), ...awaiting]);
}

/** Moves on the start of the last days that devices keep, and tells them of the records that it passes. */
export const releaseOldRecords: Sweep = async ({ db, now, stamp, deferInCommitOrder }) => {
  for (const type of await latestTypes(db)) {
    const days = type.definition.keep?.days;
    if (!days) continue;
    const since = recordsOf(db, type)
      .clearSelect()
      .select(['id', 'updateTime'])
      .where('updateTime', '>=', (await standingOf(db, type)).keptFrom);
    const oldest = await since
      .where('updateTime', '<', trustedAgo(days * day, now))
      .orderBy('updateTime')
      .limit(rowsAtOnce)
      .execute();
    const last = oldest.at(-1)?.updateTime;
    if (last === undefined) continue;
    // More may have changed at the same moment as the last.
    const passed = await since.where('updateTime', '<=', last).execute();
    stamp(
      type.resource,
      passed.map(({ id }) => id),
    );
    deferInCommitOrder(
      db
        .updateTable('recordTypes')
        .set({ keptFrom: last + 1 })
        .where('key', '=', type.key),
    );
    return true;
  }
  return false;
};
