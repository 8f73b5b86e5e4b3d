import type { Values } from '#contract/fields/values';
import { wordingOf } from '#contract/language';
import type { RecordType } from '#contract/records/define-type';
import { formButtons } from './modules/menus/pages';
import type { OwnServer } from './own-module';
import { listEngine, type Rules } from './records/engine';
import { migrationsOf } from './records/migrations';
import { listRoutes } from './records/routes';
import { listTable } from './records/table';

type Row = Values & { id: string };

/** The server's side of a team's described list: its table, its calls and its page in the menu. */
export function serverOf(type: RecordType, rules?: Rules<Values, Row>): OwnServer {
  const { key, icon = 'clipboard' } = type.definition;
  const name = wordingOf(type.name);
  return {
    resource: type.resource,
    routes: listRoutes(listEngine(listTable<Row>(type), rules), type.api),
    migrations: migrationsOf(type),
    page: {
      name: name.zh,
      nameEn: name.en,
      routeName: type.resource,
      routePath: `/${key}`,
      component: type.component,
      icon,
      perm: type.access,
      buttons: formButtons(type.permissions),
    },
  };
}
