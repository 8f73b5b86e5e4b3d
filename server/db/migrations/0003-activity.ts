import type { Kysely } from 'kysely';
import type { Engine } from '../schema';
import { builders, primary } from './builders';

export async function createActivityTables(db: Kysely<unknown>, engine: Engine) {
  const { text, table, integers, index } = builders(db, engine);
  const statements = [
    table('activity')
      .$call(integers('quarterHour', 'quartersAway', 'visitors', 'actions'))
      .addPrimaryKeyConstraint('activityKey', ['quarterHour', 'quartersAway']),
    table('visitors')
      .addColumn('userId', text, primary)
      .$call(integers('lastQuarter', 'quarterBefore', 'actions')),
    index('auditLog', 'resource', 'time', 'id'),
  ];
  for (const statement of statements) await statement.execute();
}
