import type { Wording } from '#contract/language';
import type { Mapping } from '#contract/sheets/import';
import type { Column } from '../files/columns';
import { bareHeading, headingKey } from '../files/headings';
import type { Table } from '../files/table';
import { noHeader } from '../files/unreadable';
import {
  blockedHeadings,
  isAmong,
  isNo,
  isYes,
  saysActive,
  saysDisabled,
  statusHeadings,
} from './status-words';
import { blocked } from './targets';

// What a guess must not settle, because a wrong one would not show: a disabled person would be made active.

export type AskedColumn = Column & { question?: Wording };

const hintsAtStatus =
  /status|enable|\bactive|inactive|activated|disable|block|\block|suspend|terminat|delet|状态|启用|停用|禁用|锁定|冻结|离职|在职|删除/;
const otherStatus = /marital|婚姻|政治|\b(mfa|2fa|2sv)|two.?(factor|step)/;
const isVagueStatus = isAmong(statusHeadings);
const isBlockedHeading = isAmong(blockedHeadings);

function looksLikeStatus({ heading, samples }: Column, hasStatus: boolean) {
  const name = bareHeading(heading.replaceAll(/(\p{Ll})(\p{Lu})|_/gu, '$1 $2'));
  if (samples.length === 0 || otherStatus.test(name)) return false;
  if (isBlockedHeading(name) && samples.every(isNo)) return false;
  const worded = samples.filter((text) => saysActive(text) || saysDisabled(text));
  if (samples.some(saysDisabled) && worded.length * 2 >= samples.length) return true;
  if (!hintsAtStatus.test(name) || samples.every(saysActive)) return false;
  // Beside a status, a column of dates or remarks only adds to it.
  return !hasStatus || samples.some((text) => isYes(text) || isNo(text) || saysDisabled(text));
}

const nameOf = ({ letter, heading }: Column) => (heading ? `${letter} (${heading})` : letter);

function questionOf(column: Column, all: readonly Column[], status: string | undefined): Wording | undefined {
  const { target, heading, samples } = column;
  const name = nameOf(column);
  const twin = all.find((other) => other.target && headingKey(other.heading) === headingKey(heading));
  if (!target && twin && heading && samples.length > 0) {
    return {
      en: `Columns ${nameOf(twin)} and ${name} mean the same. Say which one to use`,
      zh: `${nameOf(twin)} 列与 ${name} 列含义相同，请指定使用哪一列`,
    };
  }
  if (!status) return undefined;
  if (
    target === status &&
    isVagueStatus(bareHeading(heading)) &&
    samples.some((text) => /^[01]$/.test(text))
  ) {
    return {
      en: `Column ${name} holds numbers, which systems use differently. If 1 is active, it is the Status. If 1 is disabled, it is Blocked`,
      zh: `${name} 列是数字，各系统的含义不同。若 1 表示启用，请选“状态”；若 1 表示停用，请选“是否禁用”`,
    };
  }
  const hasStatus = all.some((other) => other.target === status || other.target === blocked);
  if (target || !looksLikeStatus(column, hasStatus)) return undefined;
  return {
    en: `Column ${name} looks like a status. Say what it means, or leave it out`,
    zh: `${name} 列看起来是状态。请指定其含义，或忽略该列`,
  };
}

/** The columns, with a question in place of each guess that the mapping must confirm. */
export const withQuestions = (
  columns: readonly Column[],
  { columns: chosen = {} }: Mapping,
  status?: string,
) =>
  columns.map((column): AskedColumn => {
    const question = Object.hasOwn(chosen, column.key) ? undefined : questionOf(column, columns, status);
    return question ? { ...column, target: null, question } : column;
  });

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
