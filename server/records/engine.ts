import { type Expression, sql, type SqlBool } from 'kysely';
import type { Values } from '#contract/fields/values';
import { wordingOf } from '#contract/language';
import type { Page } from '#contract/lists';
import { isOwnResource } from '#contract/own-module';
import { claimId } from '../db/changes';
import { type Edit, formOf, refuseUnseenChanges, sameForm } from '../db/merge';
import { whereAll } from '../db/paging';
import type { Tables } from '../db/schema';
import type { SignedInCall, WriteCall } from '../http/route';
import { outsideScope, scopeKey } from '../modules/access/scope';
import { changesSince } from '../modules/sync/changes-since';
import { notFound } from '../refusal';
import { editedForm, newForm } from './forms';
import { checkReferences, withNames } from './references';
import { keepOwner, rowsInScope } from './scope';
import type { ListQuery, ListTable, Stored } from './table';

type Reader = Pick<SignedInCall, 'db' | 'actor'>;

/** What is particular to one list. A rule runs inside the write, so a refusal that it throws undoes everything. */
export interface Rules<Form, Row> {
  /** Gets a checked form, and for an edit the record as it is stored. Returns the form to store. */
  beforeSave?(call: WriteCall, form: Form, stored: Row | undefined): Form | Promise<Form>;
  /** Returns the ids of any records that go with this one. The delete clashes if its author did not see them all. */
  beforeDelete?(call: WriteCall, stored: Row): string[] | undefined | Promise<string[] | undefined>;
}

export type ListEngine<Row> = ReturnType<
  typeof listEngine<Values, Row & Values & { id: string }, keyof Tables>
>;

/**
 * What can be done with the records of a described list, within the caller's data scope. `listRoutes` binds it to the
 * usual calls; a list whose calls differ binds it itself. The caller's permission has been checked by then.
 */
export function listEngine<
  Form extends Values,
  Row extends Form & { id: string },
  Name extends keyof Tables = keyof Tables,
>(table: ListTable<Row, Name>, rules: Rules<Form, Row> = {}) {
  const { list } = table;
  const { resource } = list;

  // A team adds and archives fields without stamping any row. A built-in list's migration stamps those that it changes.
  const fieldIds = list.fields.map(({ id }) => id);
  const shape = isOwnResource(resource) ? fieldIds.toSorted().join() : undefined;

  const visible = ({ db, actor }: Reader) => whereAll(table.all(db), rowsInScope(list, actor));
  const present = ({ db }: Reader, rows: Stored<Row>[]) => withNames(db, list, rows.map(table.present));
  const formIn = (row: Row) => formOf(list.form, row);

  /** Nothing if there is no such record; a refusal if there is, out of the caller's sight. */
  async function find(call: Reader, id: string) {
    const hasId = sql<SqlBool>`id = ${id}`;
    const stored = await visible(call).where(hasId).executeTakeFirst();
    if (stored) return table.present(stored);
    if (list.scoped && (await table.all(call.db).where(hasId).executeTakeFirst())) throw outsideScope();
    return undefined;
  }

  async function get(call: Reader, id: string) {
    const stored = await find(call, id);
    const noun = wordingOf(list.noun);
    if (!stored) throw notFound({ en: `This ${noun.en} no longer exists`, zh: `该${noun.zh}已不存在` });
    return stored;
  }

  const ruled = async (call: WriteCall, form: Values, stored?: Row) =>
    (await rules.beforeSave?.(call, form as Form, stored)) ?? form;

  return {
    list,
    find,
    get,

    /** `conditions` narrow it further than the query does. */
    async page(call: Reader, query: ListQuery, ...conditions: Expression<SqlBool>[]): Promise<Page<Row>> {
      const { list: rows, total } = await table.page(whereAll(visible(call), ...conditions), query);
      return { list: await present(call, rows), total };
    },

    sync: (call: Reader, query: Parameters<typeof changesSince>[1]) =>
      changesSince(call.db, query, {
        resource,
        visible: visible(call),
        scopeKey: list.scoped ? scopeKey(call.actor) : '',
        shape,
        present: (rows) => present(call, rows),
      }),

    form: async (call: Reader, id: string) => ({ ...formIn(await get(call, id)), id }),

    /** `place` are the new row's columns that are not fields, such as the id of what it is part of. */
    async create(call: WriteCall, body: Values, place: Values = {}) {
      const { db, actor } = call;
      const sent = newForm(list, call, body);
      const id = await claimId(db, resource, sent.id);
      await checkReferences(db, actor, list, sent.form);
      const form = await ruled(call, sent.form);
      await table.refuseTaken(call, id, { ...form, ...place });
      const owner = isOwnResource(resource) && { createBy: actor.id, deptId: actor.deptId };
      await table.insert(call, id, form, { ...owner, ...place });
      return { id };
    },

    async update(call: WriteCall, stored: Row, edit: Edit) {
      const merged = editedForm(list, stored, edit);
      if (sameForm(merged, stored)) return null;
      await checkReferences(call.db, call.actor, list, merged, stored);
      const form = await ruled(call, merged, stored);
      if (sameForm(form, stored)) return null;
      await table.refuseTaken(call, stored.id, form, stored);
      await table.update(call, stored.id, form);
      call.record(resource, stored.id, { before: formIn(stored), after: form });
      return null;
    },

    /** Deleting what is gone already is a success. `base` is the record as the delete's author saw it. */
    async remove(call: WriteCall, stored: Row | undefined, base: Values | undefined) {
      if (!stored) return;
      refuseUnseenChanges(list.form, stored, base, await rules.beforeDelete?.(call, stored));
      if (list.scoped) await keepOwner(call, list, stored.id);
      await table.remove(call, stored.id);
      call.record(resource, stored.id, { before: formIn(stored) });
    },
  };
}
