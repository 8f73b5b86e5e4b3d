import { type Language, say, type Wording } from '#contract/language';
import { fieldProblems } from '#contract/problems';
import { cleanText } from '#contract/text/clean';
import { keepingUntouched } from '#contract/untouched';
import { type ImportRow, type RosterField, rosterFields } from '#contract/user-files';
import { type User, type UserForm, userForm } from '#contract/users';
import { type Cell, type TableRow, textOf } from '../../files/table';
import type { Term, Terms, Vocabulary } from './vocabulary';

export interface Reading {
  vocabulary: Vocabulary;
  language: Language;
  /** For a new user whose row names none. */
  deptId: string | undefined;
}

/** What a cell stands for, or why that cannot be told. */
type Meaning = { value: unknown } | { problem: Wording };

const formulaError = /^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|SPILL!|CALC!)$/;
const scientific = /^\d([.,]\d+)?E\+\d+$/i;

/** What a spreadsheet program has done to a cell, past undoing. */
function damageOf(field: RosterField, cell: Cell): Wording | undefined {
  const text = textOf(cell);
  if (typeof cell !== 'string' && cell.flaw === 'date') {
    return {
      en: 'The spreadsheet has made this a date. Format the cell as text and type it again',
      zh: '该单元格已被转换为日期，请设为文本格式后重新输入',
    };
  }
  if (
    (typeof cell !== 'string' && cell.flaw) ||
    ((field === 'mobile' || field === 'username') && scientific.test(text))
  ) {
    return {
      en: `The spreadsheet has rounded this number to ${text}. Format the cell as text and type it again`,
      zh: `该数字已被舍入为 ${text}，请将单元格设为文本格式后重新输入`,
    };
  }
  if (!formulaError.test(text)) return undefined;
  return { en: `The cell's formula failed with ${text}`, zh: `单元格的公式出错：${text}` };
}

/** Among several meanings, the one that the user already has is no change, and so no guess. */
function oneOf(
  text: string,
  meant: readonly Term<unknown>[],
  held: readonly unknown[],
  unknown: Wording,
): Meaning {
  const term = meant.length === 1 ? meant[0] : meant.find(({ value }) => held.includes(value));
  if (term) return term;
  if (meant.length === 0) return { problem: unknown };
  const codes = meant.slice(0, 5).flatMap(({ code }) => code ?? []);
  return {
    problem: {
      en: `“${text}” has more than one meaning${codes[0] ? `. Write the code: ${codes.join(', ')}` : ''}`,
      zh: `“${text}”对应多个选项${codes[0] ? `，请改填编码：${codes.join('、')}` : ''}`,
    },
  };
}

function choice<Value>(text: string, terms: Terms<Value>, held: Value | undefined): Meaning {
  // An export writes the bare value where the dictionary no longer has a label for it.
  if (text === held) return { value: held };
  const labels = (language: Language) => terms.all.map(({ value }) => terms.label(value, language));
  const meant = terms.find(text);
  if (meant.length === 1 && meant[0]) return meant[0];
  return oneOf(text, meant, [held], {
    en: `“${text}” is not one of: ${labels('en').join(', ')}`,
    zh: `“${text}”不是可选的值：${labels('zh-cn').join('、')}`,
  });
}

function department(text: string, { departments, departmentsInScope }: Vocabulary, held?: string | null) {
  const meant = departments.find(text).filter(({ value }) => value === held || departmentsInScope.has(value));
  const seesAll = departmentsInScope.size === departments.all.length;
  return oneOf(text, meant, [held], {
    en: `There is no department “${text}”${seesAll ? '' : ' in your data scope'}`,
    zh: `${seesAll ? '' : '你的数据权限内'}没有部门“${text}”`,
  });
}

function roleList(text: string, { roles }: Vocabulary, held: readonly string[] = []): Meaning {
  // A role's name holds no comma, but it may hold any of the other separators.
  const names = text
    .split(/[,，]/)
    .flatMap((part) => (roles.find(part.trim()).length > 0 ? part : part.split(/[;；、|/\n]/)))
    .flatMap((name) => name.trim() || []);
  const ids: unknown[] = [];
  for (const name of names) {
    const role = oneOf(name, roles.find(name), held, {
      en: `There is no role “${name}”`,
      zh: `没有角色“${name}”`,
    });
    if ('problem' in role) return role;
    ids.push(role.value);
  }
  return { value: ids };
}

function plainText(text: string, held = ''): Meaning {
  if (/[\t\r\n]/.test(text)) {
    return {
      problem: { en: 'Remove the line break or tab from this cell', zh: '请删除单元格中的换行或制表符' },
    };
  }
  return { value: cleanText(text) === cleanText(held) ? held : text };
}

function meaningOf(field: RosterField, cell: Cell, vocabulary: Vocabulary, stored?: User): Meaning {
  const problem = damageOf(field, cell);
  if (problem) return { problem };
  const text = textOf(cell);
  switch (field) {
    case 'username':
      return { value: stored?.username ?? text };
    case 'gender':
      return choice(text, vocabulary.genders, stored?.gender?.toString());
    case 'status':
      return choice(text, vocabulary.statuses, stored?.status);
    case 'deptId':
      return department(text, vocabulary, stored?.deptId);
    case 'roleIds':
      return roleList(text, vocabulary, stored?.roleIds);
    default:
      return plainText(text, stored?.[field]);
  }
}

/** The form that a row asks for, or all that is wrong with its cells. An empty cell keeps the stored value. */
export function readRow(
  { cells }: TableRow<RosterField>,
  { vocabulary, language, deptId }: Reading,
  stored?: User,
): UserForm | ImportRow['errors'] {
  const values: Record<string, unknown> = stored ? { ...stored } : { deptId };
  const messages: Partial<Record<string, string>> = {};
  for (const field of rosterFields) {
    if (!cells[field]) continue;
    const meaning = meaningOf(field, cells[field], vocabulary, stored);
    if ('problem' in meaning) messages[field] = say(meaning.problem, language);
    else values[field] = meaning.value;
  }

  const form = stored ? keepingUntouched(userForm, stored, values) : userForm;
  const parsed = form.safeParse(values, { reportInput: true });
  if (parsed.success && Object.keys(messages).length === 0) return parsed.data;
  const all = { ...fieldProblems(parsed.error?.issues ?? [], language), ...messages };
  return rosterFields.flatMap((field) => (all[field] ? { field, message: all[field] } : []));
}
