import { userFiles } from '#contract/user-files';
import { importRoutes } from '../../imports/routes';
import { userImporter } from './importer';

export const userFileRoutes = importRoutes(userFiles, userImporter, ({ deptId, roleId }) => ({
  deptId,
  roleIds: roleId && [roleId],
}));
