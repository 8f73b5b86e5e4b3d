import { roleApi } from '#contract/roles';
import { read } from '../../http/route';
import { rolesAsSeenBy } from '../access/grants';

export const roleRoutes = [
  read(roleApi.options, async ({ db, actor }) =>
    (await rolesAsSeenBy(db, actor))
      .filter((role) => role.status === 1 && role.withinRights)
      .map((role) => ({ value: role.id, label: role.name })),
  ),
];
