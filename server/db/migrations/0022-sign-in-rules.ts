import { randomBytes } from 'node:crypto';
import { type Kysely, sql } from 'kysely';
import type { Engine } from '../schema';
import { builders, orElse, primary, required } from './builders';

/** Adds the tables of single sign-on, and lets a role require two-factor sign-in. */
export async function addSignInRules(db: Kysely<unknown>, engine: Engine) {
  const { text, table, texts, nullableTexts, integers, index } = builders(db, engine);
  const statements = [
    table('identities')
      .$call(texts('issuer', 'subject', 'userId'))
      .addColumn('createTime', 'bigint', required)
      .addPrimaryKeyConstraint('identitiesKey', ['issuer', 'subject']),
    index('identities', 'userId', 'issuer').unique(),
    table('providerVisits')
      .addColumn('id', text, primary)
      .addColumn('startedAt', 'bigint', required)
      .addColumn('redeemingSince', 'bigint')
      .$call(integers('mustBeFresh'))
      .$call(nullableTexts('person', 'startedSessionId', 'confirmedSessionId')),
    index('providerVisits', 'startedAt'),

    db.schema.alterTable('roles').addColumn('requiresTwoFactor', 'integer', orElse(0)),
    // Devices fetch every role again. A new database has none, and gets no revision.
    sql`insert into revisions (revision, tag, time)
      select revision + 1, ${randomBytes(9).toString('base64url')}, time from revisions
      order by revision desc limit 1`,
    sql`update changes set revision = (select max(revision) from revisions)
      where resource = 'roles' and id in (select id from roles)`,
  ];
  for (const statement of statements) await statement.execute(db);
}
