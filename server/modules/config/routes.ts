import { configApi } from '#contract/config';
import { listRoutes } from '../../records/routes';
import { configRecords } from './records';

export const configRoutes = listRoutes(configRecords, configApi);
