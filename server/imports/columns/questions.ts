import type { Wording } from '#contract/language';
import type { Mapping } from '#contract/sheets/import';
import type { Column } from '../../spreadsheets/columns';
import { headingKey } from '../../spreadsheets/headings';
import type { Table } from '../../spreadsheets/table';
import { noHeader } from '../../spreadsheets/unreadable';
import type { Importing } from '../importer';
import { statusAsker } from './status-questions';

// What must be decided about a file before any of its rows is read.

export type AskedColumn = Column & { question?: Wording };

const nameOf = ({ letter, heading }: Column) => (heading ? `${letter} (${heading})` : letter);

function askWhichTwin(column: Column, all: readonly Column[]): Wording | undefined {
  const { target, heading, samples } = column;
  if (target || !heading || samples.length === 0) return undefined;
  const twin = all.find((other) => other.target && headingKey(other.heading) === headingKey(heading));
  return (
    twin && {
      en: `Columns ${nameOf(twin)} and ${nameOf(column)} mean the same. Say which one to use`,
      zh: `${nameOf(twin)} 列与 ${nameOf(column)} 列含义相同，请指定使用哪一列`,
    }
  );
}

/** The columns, with a question in place of each guess that the mapping must confirm. */
export function withQuestions(importer: Importing, { columns, rows }: Table, mapping: Mapping | undefined) {
  const askOfStatus = statusAsker(importer, columns, rows);
  return columns.map((column): AskedColumn => {
    if (Object.hasOwn(mapping?.columns ?? {}, column.key)) return column;
    const question = askWhichTwin(column, columns) ?? askOfStatus(column, nameOf(column));
    return question ? { ...column, target: null, question } : column;
  });
}

/** Why no row can be read yet, if none can. */
export function undecidedIn(
  { sheet, sheets, rows }: Table,
  columns: readonly AskedColumn[],
): Wording | undefined {
  if (sheet === null) {
    const names = sheets.slice(0, 10).map(({ name }) => `“${name}”`);
    return {
      en: `The sheets ${new Intl.ListFormat('en-GB').format(names)} ${names.length > 2 ? 'all' : 'both'} hold a list. Choose one`,
      zh: `工作表${names.join('、')}都含有数据，请选择其中一个`,
    };
  }
  const question = columns.find((column) => column.question)?.question;
  if (question) return question;
  if (columns.every(({ target }) => !target)) return noHeader;
  if (rows.length > 0) return undefined;
  return { en: 'The columns that are used hold nothing', zh: '所选的列中没有数据' };
}
