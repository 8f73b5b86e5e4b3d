import type { Kysely } from 'kysely';
import type { Engine } from '../schema';
import { builders, orElse, partOf, required } from './builders';

export async function createAccountTables(db: Kysely<unknown>, engine: Engine) {
  const { text, table, texts, integers, index } = builders(db, engine);
  const statements = [
    db.schema.alterTable('users').addColumn('twoFactor', 'integer', orElse(0)),
    table('authenticators')
      .addColumn('userId', text, (column) => partOf('users.id')(column).primaryKey())
      .$call(texts('secret'))
      .$call(integers('lastStep')),
    table('recoveryCodes')
      .addColumn('userId', text, partOf('users.id'))
      .$call(texts('digest'))
      .addPrimaryKeyConstraint('recoveryCodesKey', ['userId', 'digest']),

    table('sentCodes')
      .$call(texts('account', 'purpose', 'digest'))
      .$call(integers('triesLeft'))
      .addColumn('sentAt', 'bigint', required)
      .addPrimaryKeyConstraint('sentCodesKey', ['account', 'purpose']),
    table('wrongCodes').$call(texts('account')).addColumn('time', 'bigint', required),
    index('wrongCodes', 'account', 'time'),
  ];
  for (const statement of statements) await statement.execute();
}
