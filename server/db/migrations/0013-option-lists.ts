import { type Kysely, sql } from 'kysely';

/** A sync finds records by their stamps, so the lists of options get one for each user and department there is. */
export async function stampOptionLists(db: Kysely<unknown>) {
  await sql`insert into changes (resource, id, revision)
    select 'people', id, revision from changes
    where resource = 'users' and id in (select id from users)`.execute(db);
  await sql`insert into changes (resource, id, revision)
    select 'department-options', id, revision from changes
    where resource = 'departments' and id in (select id from departments)`.execute(db);
}
