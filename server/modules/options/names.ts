import { type Expression, sql, type SqlBool } from 'kysely';
import { optionApi } from '#contract/options';
import { holds } from '#contract/permissions';
import type { RecordType } from '#contract/records/record-type';
import { withReadings } from '../../db/pinyin';
import { read, type SignedInCall } from '../../http/route';
import type { Actor } from '../../identity/actor';
import { typesOf } from '../../record-types/types';
import { departmentsOffered, usersOffered } from '../../records/references';
import { scopeKey } from '../access/scope';
import { changesSince } from '../sync/changes-since';

// A type's field chooses whom its picker offers, whatever the user's data scope. So these lists hold only names. They
// follow the stamps of `people` and `department-options`.

type Kind = 'user' | 'department';

function picksAmongAll(actor: Actor, { fields, derived = [], permission }: RecordType, kind: Kind) {
  const filledIn = [
    ...(holds(actor, ['add', 'edit'].map(permission)) ? fields : []),
    ...(holds(actor, permission('assign')) ? derived.filter(({ id }) => id === 'assigneeId') : []),
  ];
  return filledIn.some((field) => field.kind === kind && 'among' in field && field.among === 'all');
}

/** Which rows the caller gets, which of those are near, and a key that differs whenever either does without a stamp. */
async function offerTo({ db, actor }: SignedInCall, kind: Kind) {
  const offered = kind === 'user' ? usersOffered : departmentsOffered;
  const types = await typesOf(db, actor);
  const among = types.some((type) => picksAmongAll(actor, type, kind)) ? 'all' : 'department';
  const isOffered: Expression<SqlBool> =
    types.length > 0 ? sql`(${offered(actor, among)} or ${offered(actor, undefined)})` : sql`false`;
  return {
    isOffered,
    near: sql<0 | 1>`case when ${offered(actor, 'department')} then 1 else 0 end`.as('near'),
    view: {
      scopeKey: scopeKey(actor),
      shape: [types.length > 0 && among, actor.id, actor.deptId, actor.reachVersion].join(),
    },
  };
}

const present = <Row extends { near: 0 | 1 }>(rows: Row[]) =>
  rows.map(({ near, ...row }) => ({ ...withReadings(row), near: near === 1 }));

export const peopleNamesRoute = read(optionApi.peopleNames, async (call) => {
  const { isOffered, near, view } = await offerTo(call, 'user');
  const people = call.db.selectFrom('users').select(['id', 'nickname', 'nicknamePinyin', near]);
  const visible = people.where('status', '=', 1).where(isOffered);
  return changesSince(call.db, call.query, { resource: 'people', visible, ...view, present });
});

export const departmentNamesRoute = read(optionApi.departmentNames, async (call) => {
  const { isOffered, near, view } = await offerTo(call, 'department');
  const departments = call.db
    .selectFrom('departments')
    .select(['id', 'parentId', 'name', 'namePinyin', 'sort', near]);
  const visible = departments.where('status', '=', 1).where(isOffered);
  return changesSince(call.db, call.query, { resource: 'department-options', visible, ...view, present });
});
