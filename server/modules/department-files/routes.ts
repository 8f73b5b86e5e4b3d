import { departmentFiles } from '#contract/department-files';
import { importRoutes } from '../../imports/routes';
import { departmentImporter } from './importer';

export const departmentFileRoutes = importRoutes(departmentFiles, departmentImporter);
