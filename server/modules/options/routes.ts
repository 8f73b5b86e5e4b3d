import { optionApi } from '#contract/options';
import { withReadings } from '../../db/pinyin';
import { read } from '../../http/route';
import { scopeKey } from '../access/scope';
import { visibleDepartments } from '../departments/store';
import { changesSince } from '../sync/changes-since';
import { visibleUsers } from '../users/lists';

// Each of these lists has stamps of its own, which the stores of users and departments make. So a new phone number,
// or a renamed role, costs the devices that hold `people` nothing.

export const peopleRoute = read(optionApi.people, ({ db, actor, query }) =>
  changesSince(db, query, {
    resource: 'people',
    visible: visibleUsers(db, actor)
      .clearSelect()
      .select(['id', 'nickname', 'nicknamePinyin', 'username', 'deptId', 'deptName'])
      .where('status', '=', 1),
    scopeKey: scopeKey(actor),
    present: (rows) => rows.map(withReadings),
  }),
);

export const departmentOptionsRoute = read(optionApi.departments, ({ db, actor, query }) =>
  changesSince(db, query, {
    resource: 'department-options',
    visible: visibleDepartments(db, actor)
      .clearSelect()
      .select(['id', 'parentId', 'name', 'namePinyin', 'sort'])
      .where('status', '=', 1),
    scopeKey: scopeKey(actor),
    present: (rows) => rows.map(withReadings),
  }),
);
