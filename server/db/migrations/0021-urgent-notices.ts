import type { Kysely } from 'kysely';
import type { Engine } from '../schema';
import { builders, orElse } from './builders';

/** Lets a notice go to departments and roles, and require acknowledgement. A device reads a row without these as having none. */
export async function addUrgentNotices(db: Kysely<unknown>, engine: Engine) {
  const { text } = builders(db, engine);
  const [notices, blocks] = [db.schema.alterTable('notices'), db.schema.alterTable('recipientBlocks')];
  const statements = [
    notices.addColumn('targetDeptIds', text, orElse('[]')),
    notices.addColumn('targetRoleIds', text, orElse('[]')),
    notices.addColumn('requiresAck', 'integer', orElse(0)),
    notices.addColumn('remindTime', 'bigint'),
    blocks.addColumn('acknowledgers', text, orElse('')),
    blocks.addColumn('ackTimes', text, orElse('')),
  ];
  for (const statement of statements) await statement.execute();
}
