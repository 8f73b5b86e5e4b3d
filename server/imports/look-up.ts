import { sql } from 'kysely';
import type { Field } from '#contract/fields/kinds';
import { isMultiple, targetOf } from '#contract/fields/values';
import { fold } from '#contract/fold';
import { recordKinds, tableOf } from '#contract/records/registry';
import { inBoth, termsOf } from '#contract/sheets/terms';
import { batches } from '../db/batches';
import type { WriteCall } from '../http/route';
import { offerOf } from '../records/references';
import { possibleNames } from './read-choice';

/** The form of a text that finds it in a `…Fold` column. PostgreSQL refuses NUL even in a search. */
export const foldedKey = (text: string) => fold(text).replaceAll('\0', '\uFFFD');

/** The terms of the users or records that these cells may name, among those that the field's picker offers the caller. */
export async function lookUp({ db, actor }: WriteCall, field: Field, cells: readonly string[]) {
  const target = targetOf(field);
  const kind = target && 'resource' in target ? recordKinds.get(target.resource) : undefined;
  const offered = target && offerOf(db, actor, target).ids;
  if (!kind?.titleField || !offered) return termsOf([]);

  const isUser = kind.resource === 'users';
  const names = isUser ? ['nickname', 'email'] : [kind.titleField];
  const code = isUser ? 'username' : 'id';
  const texts = new Set(
    cells.flatMap((cell) => (isMultiple(field) ? possibleNames(cell) : cell)).map(foldedKey),
  );
  // A list that has no description need not keep folded texts.
  const folded = (name: string) =>
    name === 'id' ? sql`id` : 'allFields' in kind ? sql.ref(`${name}Fold`) : sql`lower(${sql.ref(name)})`;

  const found = new Map<string, Record<string, string>>();
  for (const batch of batches([...texts])) {
    const matches = [code, ...names].map((name) => sql`${folded(name)} in (${sql.join(batch)})`);
    const { rows } = await sql<Record<string, string> & { id: string }>`
      select ${sql.join([...new Set(['id', code, ...names])].map((name) => sql.ref(name)))}
      from ${sql.table(tableOf(kind))}
      where (${sql.join(matches, sql` or `)}) and id in ${offered}`.execute(db);
    for (const row of rows) found.set(row.id, row);
  }
  return termsOf(
    Array.from(found, ([value, row]) => ({
      value,
      code: row[code] ?? value,
      names: names.flatMap((name) => row[name] || []).map(inBoth),
    })),
  );
}
