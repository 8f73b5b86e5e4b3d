import type { RawBuilder } from 'kysely';
import type { Field } from '#contract/fields/kinds';
import { isMultiple, targetOf } from '#contract/fields/values';
import { fold } from '#contract/fold';
import { fieldOf } from '#contract/records/list';
import { isTypeResource, keyOfResource } from '#contract/records/names';
import type { RecordType } from '#contract/records/record-type';
import { inBoth, termsOf } from '#contract/sheets/terms';
import { batches } from '../../db/batches';
import type { Db } from '../../db/schema';
import type { WriteCall } from '../../http/route';
import { idsWithText } from '../../record-types/keys';
import { nameOf } from '../../record-types/names';
import { recordsById, recordsOf } from '../../record-types/store';
import { getType } from '../../record-types/types';
import { offerOf } from '../../records/references';
import { readableBy } from '../../records/scope';
import { possibleNames } from './read-choice';

/** A subquery of ids. */
type Offered = RawBuilder<string>;

/** The form of a text that finds it in a `…Fold` column. PostgreSQL refuses NUL even in a search. */
export const foldedKey = (text: string) => fold(text).replaceAll('\0', '\uFFFD');

async function usersNamed(db: Db, offered: Offered, texts: readonly string[]) {
  const users = await db
    .selectFrom('users')
    .select(['id', 'username', 'nickname', 'email'])
    .where((user) =>
      user('usernameFold', 'in', texts).or('nicknameFold', 'in', texts).or('emailFold', 'in', texts),
    )
    .where('id', 'in', offered)
    .execute();
  return users.map(({ id, username, nickname, email }) => ({
    value: id,
    code: username,
    names: [nickname, email || []].flat().map(inBoth),
  }));
}

/** A record goes by its title, its number or its id. */
async function recordsNamed({ db, actor }: WriteCall, type: RecordType, texts: readonly string[]) {
  const numbers = texts.flatMap((text) => /-(\d{1,15})$/.exec(text)?.[1] ?? []).map(Number);
  const titled = idsWithText(db, type, fieldOf(type, type.titleField), texts);
  const numbered = recordsOf(db, type)
    .clearSelect()
    .select('id')
    .where('number', 'in', [-1, ...numbers]);
  const records = await recordsById(db, type, readableBy(actor, type))
    .where((record) => record('id', 'in', titled).or('id', 'in', texts).or('id', 'in', numbered))
    .execute();
  return records.map((record) => ({
    value: record.id,
    code: record.id,
    names: [...new Set([nameOf(type, record), type.numberOf(record)])].map(inBoth),
  }));
}

/** The terms of the users or records that these cells may name, among those that the field's picker offers the caller. */
export async function lookUp(call: WriteCall, field: Field, cells: readonly string[]) {
  const { db, actor } = call;
  const type =
    field.kind === 'link' && isTypeResource(field.to)
      ? await getType(db, keyOfResource(field.to))
      : undefined;
  const target = targetOf(field);
  const offered = target && (offerOf(db, actor, field, target).ids as Offered | undefined);
  if (!offered || !(type || field.kind === 'user')) return termsOf([]);
  const texts = new Set(
    cells.flatMap((cell) => (isMultiple(field) ? possibleNames(cell) : cell)).map(foldedKey),
  );
  const found = [];
  for (const batch of batches([...texts]))
    found.push(...(await (type ? recordsNamed(call, type, batch) : usersNamed(db, offered, batch))));
  return termsOf([...new Map(found.map((term) => [term.value, term])).values()]);
}
