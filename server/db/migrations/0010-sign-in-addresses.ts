import { type Kysely, sql } from 'kysely';
import type { Engine } from '../schema';
import { builders, partOf, required } from './builders';

export async function createSignInAddresses(db: Kysely<unknown>, engine: Engine) {
  const { text, table, texts, index } = builders(db, engine);
  await table('signInAddresses')
    .addColumn('userId', text, partOf('users.id'))
    .$call(texts('address'))
    .addColumn('time', 'bigint', required)
    .addPrimaryKeyConstraint('signInAddressesKey', ['userId', 'address'])
    .execute();
  await index('signInAddresses', 'address').execute();
  // So that a site is known as one on the first morning after the upgrade.
  await sql`insert into sign_in_addresses (user_id, address, time)
    select user_id, address, max(create_time) from sessions group by user_id, address`.execute(db);
}
