import { type Expression, sql, type SqlBool } from 'kysely';
import type { Values } from '#contract/fields/values';
import { wordingOf } from '#contract/language';
import type { Page } from '#contract/lists';
import { claimId } from '../db/changes';
import { type Edit, formOf, refuseUnseenChanges, sameForm } from '../db/merge';
import { whereAll } from '../db/paging';
import type { Tables } from '../db/schema';
import type { Reader, WriteCall } from '../http/route';
import { changesSince } from '../modules/sync/changes-since';
import { notFound } from '../refusal';
import { editedForm, newForm } from './forms';
import { checkReferences } from './references';
import type { ListQuery, ListTable } from './table';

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
 * What can be done with the records of a described list that has a table of its own and no data scope. `listRoutes` binds it to the
 * usual calls; a list whose calls differ binds it itself. The caller's permission has been checked by then.
 */
export function listEngine<
  Form extends Values,
  Row extends Form & { id: string },
  Name extends keyof Tables = keyof Tables,
>(table: ListTable<Row, Name>, rules: Rules<Form, Row> = {}) {
  const { list } = table;
  const { resource } = list;

  const formIn = (row: Row) => formOf(list.form, row);

  async function find({ db }: Reader, id: string) {
    const stored = await table
      .all(db)
      .where(sql<SqlBool>`id = ${id}`)
      .executeTakeFirst();
    return stored && table.present(stored);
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
      const { list: rows, total } = await table.page(whereAll(table.all(call.db), ...conditions), query);
      return { list: rows.map(table.present), total };
    },

    sync: (call: Reader, query: Parameters<typeof changesSince>[1]) =>
      changesSince(call.db, query, {
        resource,
        visible: table.all(call.db),
        present: (rows) => rows.map(table.present),
      }),

    form: async (call: Reader, id: string) => ({ ...formIn(await get(call, id)), id }),

    /** `place` are the new row's columns that are not fields, such as the id of what it is part of. */
    async create(call: WriteCall, body: Values, place: Values = {}) {
      const { db, actor } = call;
      const sent = newForm(list, call, body);
      const id = await claimId(db, resource, sent.id);
      await checkReferences(db, actor, list.fields, sent.form);
      const form = await ruled(call, sent.form);
      await table.refuseTaken(call, id, { ...form, ...place });
      await table.insert(call, id, form, place);
      return { id };
    },

    async update(call: WriteCall, stored: Row, edit: Edit) {
      const merged = editedForm(list, stored, edit);
      if (sameForm(merged, stored)) return null;
      await checkReferences(call.db, call.actor, list.fields, merged, stored);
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
      await table.remove(call, stored.id);
      call.record(resource, stored.id, { before: formIn(stored) });
    },
  };
}
