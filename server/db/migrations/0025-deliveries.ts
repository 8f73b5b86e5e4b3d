import type { Kysely } from 'kysely';
import type { Engine } from '../schema';
import { addSetting } from './add-setting';
import { builders, partOf, primary, required } from './builders';

/** Push subscriptions, the queue of what is to go out, and the addresses that cannot yet set a password. */
export async function createDeliveryTables(db: Kysely<unknown>, engine: Engine) {
  const { text, table, texts, integers, index } = builders(db, engine);
  const statements = [
    table('pushSubscriptions')
      .addColumn('sessionId', text, (column) => partOf('sessions.id')(column).primaryKey())
      .$call(texts('userId', 'endpoint', 'keys', 'language')),
    index('pushSubscriptions', 'userId'),

    table('deliveries')
      .addColumn('id', text, primary)
      .$call(texts('lane', 'job'))
      .$call(integers('tries'))
      .addColumn('dueAt', 'bigint', required)
      .addColumn('setAt', 'bigint', required),
    index('deliveries', 'lane', 'dueAt'),

    table('heldEmails')
      .addColumn('userId', text, primary)
      .$call(texts('emailFold'))
      .addColumn('time', 'bigint', required),
    index('heldEmails', 'time'),
  ];
  for (const statement of statements) await statement.execute();
  await addSetting(db, 'notice.escalation-minutes', 'Wait before mail or SMS', '15');
}
