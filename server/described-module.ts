import type { Values } from '#contract/fields/values';
import { wordingOf } from '#contract/language';
import type { RecordType } from '#contract/records/define-type';
import { recordKinds } from '#contract/records/registry';
import { filesOfType } from '#contract/sheets/list-files';
import { exportRoute, tableSelection } from './exports/list-export';
import { recordImporter } from './imports/record-importer';
import { importRoutes } from './imports/routes';
import { formButtons, named } from './modules/menus/pages';
import type { OwnServer } from './own-module';
import { listEngine, type Rules } from './records/engine';
import { migrationsOf } from './records/migrations';
import { listRoutes } from './records/routes';
import { listTable } from './records/table';
import { StartupError } from './startup-error';

type Row = Values & { id: string };

/** The server's side of a team's described list: its table, its calls and its page in the menu. */
export function serverOf(type: RecordType, rules?: Rules<Values, Row>): OwnServer {
  const { key, icon = 'clipboard' } = type.definition;
  const name = wordingOf(type.name);
  const table = listTable<Row>(type);
  const records = listEngine(table, rules);
  const files = filesOfType(type);
  return {
    resource: type.resource,
    routes: [
      ...listRoutes(records, type.api),
      ...importRoutes(files, () => recordImporter(records, files)),
      exportRoute(files, (call) => tableSelection(call, table)),
    ],
    migrations: migrationsOf(type),
    page: {
      name: name.zh,
      nameEn: name.en,
      routeName: type.resource,
      routePath: `/${key}`,
      component: type.component,
      icon,
      perm: type.access,
      buttons: {
        ...formButtons(type.permissions),
        [`${type.permissions}:import`]: named('导入', 'Import'),
        [`${type.permissions}:export`]: named('导出', 'Export'),
      },
    },
  };
}

/** Throws if a field links to a list that is not registered. A type cannot tell that by itself. */
export function refuseBrokenLinks({ definition: { key }, fields }: RecordType) {
  for (const field of fields) {
    if (field.kind === 'link' && !recordKinds.get(field.to))
      throw new StartupError(
        `The type ${key}: the field ${field.id} links to ${field.to}, which is not there.`,
      );
  }
}
