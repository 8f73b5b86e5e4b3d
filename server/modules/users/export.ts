import { userFiles } from '#contract/user-files';
import type { UserQuery } from '#contract/users';
import { without } from '../../db/paging';
import { exportRoute } from '../../exports/list-export';
import { selectionOf } from '../../exports/selection';
import { usersHiddenFrom } from '../access/scope';
import { usersToList, userTable, visibleUsers, withRoleIds } from './lists';

export const userExportRoute = exportRoute(userFiles, ({ db, actor, query }) => {
  const listed = without(usersToList(db, actor, query as Partial<UserQuery>), usersHiddenFrom(actor));
  return selectionOf(db, userTable.inOrder(userTable.matching(listed, query), query), async (ids) =>
    withRoleIds(db, await visibleUsers(db, actor).where('id', 'in', ids).execute()),
  );
});
