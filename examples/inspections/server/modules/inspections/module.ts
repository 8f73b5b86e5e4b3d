import { type InspectionForm, inspections } from '#contract/inspections';
import { builders } from '../../db/migrations/builders';
import type { Fold, Managed } from '../../db/tables/columns';
import type { OwnServer } from '../../own-module';
import { formButtons } from '../menus/pages';
import { inspectionRoutes } from './routes';

declare module '../../db/schema' {
  interface Tables {
    appInspections: Managed & InspectionForm & { equipmentFold: Fold; notesFold: Fold };
  }
}

export const inspectionServer: OwnServer = {
  resource: inspections.resource,
  routes: inspectionRoutes,
  migrations: {
    async '0001-table'(db, engine) {
      const { managed, texts, nullableTexts } = builders(db, engine);
      await managed('appInspections')
        .$call(texts('equipment', 'result', 'notes'))
        .$call(nullableTexts('equipmentFold', 'notesFold'))
        .execute();
    },
  },
  page: {
    name: inspections.plural.zh,
    nameEn: inspections.plural.en,
    routeName: 'Inspections',
    routePath: '/inspections',
    component: 'inspections/index',
    icon: 'clipboard',
    perm: 'app:inspection:query',
    buttons: formButtons('app:inspection'),
  },
};
