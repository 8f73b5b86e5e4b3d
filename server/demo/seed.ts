import { readablePassword } from '#contract/passwords';
import type { Database } from '../db/database';
import type { Db } from '../db/schema';
import type { Passwords } from '../identity/passwords';
import { trustTime } from '../trusted-time';
import { foundCompany } from './company';
import { ageMs, playHistory } from './history';
import { accounts, type Known } from './organisation';
import { openStage } from './stage';

/** Only a demo has this table. It holds the accounts' password, so that every start can print it. */
const withDemoTable = (db: Db) => db.withTables<{ demo: { password: string } }>();

/** Fills an empty database with the sample organisation, whose history ends at `now`. */
export async function seedDemo(db: Database, passwords: Passwords, now: number) {
  const stage = await openStage(db, now - ageMs);
  try {
    const company = await foundCompany(stage);
    await playHistory(stage, company, now);

    const password = readablePassword();
    const hash = await passwords.hash(password);
    for (const username of Object.keys(accounts) as Known[]) {
      await stage.givePassword(company.known(username).id, hash);
    }
    await db.schema.createTable('demo').addColumn('password', 'text').execute();
    await withDemoTable(db).insertInto('demo').values({ password }).execute();
    // Those on the demo's devices stay, or everyone there would have to sign in again. Nobody has their tokens.
    await db.deleteFrom('sessions').where('deviceId', 'is', null).execute();
    // The history's mails and texts are all due, and hundreds of them would bury the password in the terminal.
    await db.deleteFrom('deliveries').execute();
    await trustTime(db, now);
  } finally {
    await stage.close();
  }
}

/** Says who to sign in as, and which of them have since been changed in the demo itself. */
export async function describeAccounts(db: Db, passwords: Passwords) {
  const { password } = await withDemoTable(db).selectFrom('demo').selectAll().executeTakeFirstOrThrow();

  const lines = [`Sign in with the password ${password} as`];
  for (const [username, description] of Object.entries(accounts)) {
    const user = await db
      .selectFrom('users')
      .select('passwordHash')
      .where('username', '=', username)
      .where('status', '=', 1)
      .executeTakeFirst();
    const works = await passwords.verify(user?.passwordHash, password);
    lines.push(
      `  ${username.padEnd(9)}${works ? description : '(disabled, deleted or given another password)'}`,
    );
  }
  return lines.join('\n');
}
