import type { ComponentType } from 'react';
import type * as z from 'zod/mini';
import type { Endpoint } from '#contract/endpoint';
import type { Attachments } from '#contract/fields/attachments';
import type { Page } from '#contract/lists';
import type { Permission } from '#contract/permissions';
import type { ActionOptions } from '@/actions/action';
import type { Messages } from '@/i18n/messages';
import { type Change, type Entry, type Fields, formOf, wasTurnedDown } from '@/offline/outbox/entry';
import type { Identified, Marked } from '@/offline/overlay';
import type { PageNode } from '@/session/pages';
import type { Source } from '@/sync/source';
import type { Address } from '@/ui/address';
import { type LazyView, lazyView } from '@/ui/lazy-view';
import type { Search } from '@/ui/tab';
import type { View } from './view';

type Guarded = Endpoint & { access: Permission };

/** Puts the values of a form's fields into words: a department's name for its id, a label for a code. */
export type Names<Form> = { [Field in keyof Form]?: (value: Form[Field]) => string | undefined };

export interface SideProps {
  value: unknown;
  /** The value that it clashes with. */
  other: unknown;
}

/** A kind of record. From this it gets snapshots, queued writes, merging and its place in the sync panel. */
export interface Collection<Form extends Fields = Fields> extends Source {
  api: { form: Guarded; create: Guarded; update: Guarded; remove: Guarded };
  form: z.ZodMiniType<Form> & { shape: Record<keyof Form, unknown> };
  /** A new record's form. */
  blank: Form;
  /** What a new record starts with besides, where that depends on who adds it and when. */
  defaults?(): Partial<Form>;
  /** Whether its rows can be enabled and disabled. By default, if its form has a `status`. */
  hasStatus?: boolean;
  /** A label for each field, and the name of each action, such as "Add user". */
  messages: Messages<(keyof Form & string) | Entry['action'] | 'plural' | 'emptyTitle' | 'emptyHint'>;
  /** The view that lists it. */
  view: View;
  /** The texts in which its list looks for keywords. */
  searched(form: Form): readonly string[];
  /** What the list's address needs, besides keywords, to show a row. */
  searchFor?(row: Fields): Search;
  nameOf(form: Form): string;
  /** A field's label, where `messages` does not have it. */
  labelOf?(field: string): string;
  useNames?(): Names<Form>;
  /** The address of a record's own page, if it has one. */
  addressOf?(id: string): Address;
  /** The address of a new form, for one that can be added to without its view. */
  addressOfNew?(tree: readonly PageNode[]): Address;
  /** What Ctrl+K shows beside such a record's name. */
  noteOf?(row: Fields): string;
  /** By design, a device keeps only some of the rows that its user may see. */
  isPartlyKept?: boolean;
  /** The first rows that match, for a search that must reach those which the device lacks. */
  findOnServer?(keywords: string, count: number, signal: AbortSignal): Promise<Page<Identified & Fields>>;
  /** It takes no new records just now. */
  isClosed?: boolean;
  /** Adds to the change that saves a form what the form does not hold. */
  complete?(change: Change, draft: Draft<Form>): Change;
  /** For its changes that have `sets`. */
  calls?: {
    headline(entry: Entry): string;
    /** Whether it can still be done to the record as a conflict has shown it to be. */
    isPossible(entry: Entry, current: Fields): boolean;
  };
  /** Shows one side of a conflict, for a field that a line of text cannot do justice to. */
  sides?: Partial<Record<string, ComponentType<SideProps>>>;
  /** The ids of other records that must exist before this one can be saved. */
  needs?(form: Form, context: Fields): (string | null)[];
  /** The path's parameters besides the id. */
  params?: (context: Fields) => Record<string, string>;
  /** What else relies on these records, in sentences, for the question before they are deleted or disabled. */
  usesOf?(
    drafts: readonly Draft<Form>[],
    options: ActionOptions,
  ): readonly string[] | Promise<readonly string[]>;
  /** What is deleted can be restored for a time. */
  goesToBin?: true;
  /** The field that no two records may share. Ctrl+K opens the list at a record by it. */
  unique?: keyof Form & string;
  /** Other fields whose values no two records may share, though any number may leave them empty. */
  alsoUnique?: readonly string[];
  /** Narrows `unique` to the rows under a record's own parent. By default, those with the same `params`. */
  isUnder?: (row: Fields, context: Fields) => boolean;
  /** The fields whose change is never queued; `all` covers adding and deleting too. */
  onlineOnly?: 'all' | readonly (keyof Form & string)[];
}

/** What the device keeps and queues changes to, without a form: marks on notices, say. */
export interface Feed extends Source {
  messages: Messages<'plural'>;
  /** A queued change in words. */
  headline: (entry: Entry) => string;
  /** What the command palette finds a row by, and the address that opens it. */
  findable?(row: Fields): { label: string; href: Address };
}

/** A record being written. */
export interface Draft<Form extends Fields = Fields> {
  id: string;
  values: Form;
  /** The form as its editor first saw it; absent for a new record. */
  base?: Form | undefined;
  context: Fields;
  /** By id, the names of the records that its row refers to, as the server sent them. */
  names?: Record<string, string> | undefined;
  /** Likewise what it said of the row's files. */
  attachments?: Attachments | undefined;
  /** The parked entry whose place this takes. */
  fixes?: Entry | undefined;
}

export interface FormProps<Form extends Fields = Fields> {
  draft: Draft<Form>;
  onClose: () => void;
}

/** A collection with its form, as the sync panel needs them. */
export interface Editable {
  collection: Collection;
  Form: LazyView<FormProps>;
}

/** Checks that the two belong together, then forgets their type, so that different kinds fit one list. */
export const editable = <Form extends Fields>(
  collection: Collection<Form>,
  loadForm: () => Promise<ComponentType<FormProps<Form>>>,
) => ({ collection, Form: lazyView(loadForm) }) as unknown as Editable;

/** The form's fields of a row. Another vendor's server may leave some out, or send null for them. */
export const formFrom = <Form extends Fields>({ blank }: Collection<Form>, row: object) =>
  Object.fromEntries(
    Object.entries(blank).map(([field, empty]) => [field, (row as Fields)[field] ?? empty]),
  ) as Form;

export const draftFrom = <Form extends Fields>(entry: Entry): Draft<Form> => ({
  id: entry.recordId,
  values: formOf(entry) as Form,
  base: entry.body.base as Form | undefined,
  context: entry.context,
  fixes: entry,
});

/** A row as the start of a change. Its base is what its author sees. */
export function draftOf<Form extends Fields>(
  collection: Collection<Form>,
  row: Identified & Pick<Draft, 'names' | 'attachments'>,
  context: Fields = {},
): Draft<Form> {
  const values = formFrom(collection, row);
  return { id: row.id, values, base: values, context, names: row.names, attachments: row.attachments };
}

/** The draft that corrects the change to this row which the server turned down, if there is one. */
export const fixFor = <Form extends Fields>({ pending }: Marked<object>) =>
  pending && wasTurnedDown(pending) && pending.action !== 'delete' && !pending.sets
    ? draftFrom<Form>(pending)
    : undefined;
