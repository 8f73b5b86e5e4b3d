import { type Expression, expressionBuilder, type SqlBool } from 'kysely';
import { fold } from '#contract/fold';
import { always } from '../../db/paging';
import type { Db, Tables } from '../../db/schema';
import { mentions } from '../../db/text';
import type { Actor } from '../../identity/actor';
import { peopleMentioning } from './people';
import { isDisclosed } from './withheld';
import { headingsWith } from './worded';

const entry = expressionBuilder<Tables, 'auditLog'>();

/** Keywords in the form of `Kim Lee (kim)`, as the log shows a person. The closing bracket may be yet to come. */
const nameAndUsername = /^(.*?) ?\(([^()]*)\)?$/;

function asShown(keywords: string, found: (text: string) => Expression<SqlBool>) {
  const parts = nameAndUsername.exec(fold(keywords))?.slice(1).filter(Boolean) ?? [];
  return parts.length > 0 ? entry.or([found(keywords), entry.and(parts.map(found))]) : found(keywords);
}

export const operatorMentions = (keywords = '') =>
  asShown(keywords, (text) => mentions(['operatorFold'], text, ['operatorPinyin']));

/** A match would give a withheld value away, so such an entry is found by its address and its record's name alone. */
const storedMentions = (db: Db, actor: Actor, text: string) =>
  entry.and([
    mentions(['searchFold'], text),
    entry.or([isDisclosed(db, actor), mentions(['address', 'recordNameFold'], text)]),
  ]);

/** The keywords are in the entry's heading, operator, address or changed values, or name the user it is about. */
export function entryMentions(db: Db, actor: Actor, keywords = ''): Expression<SqlBool> {
  if (!fold(keywords)) return always;
  const recordMentions = (name: string) =>
    asShown(name, (text) =>
      entry.or([
        storedMentions(db, actor, text),
        entry('auditLog.recordId', 'in', peopleMentioning(db, text)),
      ]),
    );
  return entry.or([
    operatorMentions(keywords),
    recordMentions(keywords),
    ...headingsWith(keywords).map(({ isWorded, name }) =>
      name ? entry.and([isWorded, recordMentions(name)]) : isWorded,
    ),
  ]);
}
