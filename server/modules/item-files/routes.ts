import { itemFiles } from '#contract/item-files';
import { importRoutes } from '../../imports/routes';
import { itemImporter } from './importer';

export const itemFileRoutes = importRoutes(itemFiles, itemImporter);
