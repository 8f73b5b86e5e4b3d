import type { Wording } from '#contract/language';
import type { Column } from '../../spreadsheets/columns';
import { bareHeading, headingKey } from '../../spreadsheets/headings';
import { textOf } from '../../spreadsheets/sheet';
import { rowIn, type Table } from '../../spreadsheets/table';
import { enabledHeadings, isAmong, isNo, isYes, saysActive, saysDisabled } from '../cells/status-words';
import type { Importing } from '../importer';
import { blocked, statusOf } from './targets';

// What a guess must not settle, because a wrong one would not show: a disabled person would be made active.

// Parts of headings. Below the first a yes means "not in use", and below the second "in use".
const againstUse =
  /disable|block|\block(ed|out|\b)|inactive|deactivat|suspend|terminat|leaving|leaver|delet|停用|禁用|锁定|冻结|离职|删除/;
const forUse = /enable|\bactiv(e|ated)|(can|may|allow\w*) (log|sign)|启用|激活|在职|(允许|可)登录/;
const eitherWay = /status|account control|状态/;
const ofSomethingElse =
  /marital|婚姻|政治|\b(mfa|2fa|2sv|sso)|two.?(factor|step)|multi.?factor|\bsync|billing|mailbox/;

const isEnabledHeading = isAmong(enabledHeadings);

/** A status has a few short values, so a column of names need not be held whole. */
const valuesRead = { most: 1000, letters: 40 };

/** Tells the different values of the status, and those of a left-out column in the rows that are in use. */
function valuesIn(rows: Table['rows'], columns: readonly Column[], straight?: Column, turned?: Column) {
  const asked = columns.filter((column) => column === straight || !column.target);
  const values = new Map(asked.map((column) => [column, new Set<string>()]));
  for (const json of rows) {
    const { cells } = rowIn(json);
    const textIn = (column?: Column) => (column ? textOf(cells[column.at]).slice(0, valuesRead.letters) : '');
    const [status, block] = [textIn(straight), textIn(turned)];
    const isOff = isNo(status) || isYes(block) || saysDisabled(status) || saysDisabled(block);
    for (const [column, found] of values)
      if (found.size < valuesRead.most && (column === straight || !isOff)) found.add(textIn(column));
  }
  return (column: Column) => [...(values.get(column) ?? [])];
}

/** Whether a column that is left out may say, by one of these values, that a record is not in use. */
function mayDisable(column: Column, all: readonly string[], hasStatus: boolean) {
  const name = bareHeading(column.heading.replaceAll(/(\p{Ll})(\p{Lu})|_/gu, '$1 $2'));
  if (ofSomethingElse.test(name)) return false;
  const values = all.filter((text) => text && !saysActive(text));
  if (values.some(saysDisabled)) return true;

  const [isAgainst, isFor] = [againstUse.test(name), forUse.test(name)];
  if (!isAgainst && !isFor && !eitherWay.test(name)) return false;
  const doubtful = isAgainst === isFor ? values : values.filter((text) => !(isFor ? isYes : isNo)(text));
  // Beside a status, a column of dates or remarks only adds to it.
  return doubtful.some((text) => !hasStatus || isYes(text) || isNo(text));
}

/** Whether a file is headed as this list's own are. In those, the status 1 has always meant active. */
function isOwnLayout({ files: { key }, ownKeyHeadings = [] }: Importing, columns: readonly Column[]) {
  const heading = columns.find(({ target }) => target === key.id)?.heading ?? '';
  const own = [...Object.values(key.label), ...ownKeyHeadings].map(headingKey);
  // `user_name` comes straight from another system's database.
  return own.includes(headingKey(heading)) && !heading.includes('_');
}

/** Returns the function that tells what must be asked about a column, which it calls by `name`. */
export function statusAsker(importer: Importing, columns: readonly Column[], rows: Table['rows']) {
  const status = statusOf(importer);
  const [straight, turned] = [status?.id, blocked].map((id) => columns.find(({ target }) => target === id));
  const valuesOf = valuesIn(status ? rows : [], columns, straight, turned);

  return (column: Column, name: string): Wording | undefined => {
    if (!status) return undefined;
    if (!column.target && mayDisable(column, valuesOf(column), Boolean(straight ?? turned))) {
      return {
        en: `Column ${name} looks like a status. Say what it means, or leave it out`,
        zh: `${name} 列看起来是状态。请指定其含义，或忽略该列`,
      };
    }
    if (column !== straight) return undefined;

    const values = valuesOf(column);
    if (isEnabledHeading(bareHeading(column.heading))) {
      if (!values.includes('') || !values.some(isYes) || values.some(isNo)) return undefined;
      return {
        en: `Column ${name} says yes or nothing. If nothing means no, make Disabled the default for Status. Then confirm the column`,
        zh: `${name} 列只有“是”和空白。若空白表示“否”，请把“状态”的默认值设为停用，然后确认该列`,
      };
    }
    const isPlain = Object.values(status.label).map(headingKey).includes(headingKey(column.heading));
    if (!values.some((text) => /^[01]$/.test(text)) || (isPlain && isOwnLayout(importer, columns)))
      return undefined;
    return {
      en: `Column ${name} holds numbers, which systems use differently. If 1 is active, it is the Status. If 1 is disabled, it is Blocked`,
      zh: `${name} 列是数字，各系统的含义不同。若 1 表示启用，请选“状态”；若 1 表示停用，请选“是否禁用”`,
    };
  };
}
