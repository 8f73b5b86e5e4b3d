import { isStatusField } from '#contract/fields/common';
import type { Field } from '#contract/fields/kinds';
import { type Wording, wordingOf } from '#contract/language';
import { idField } from '#contract/sheets/list-files';
import { type ColumnTarget, wordsIn } from '../../spreadsheets/headings';
import { textOf } from '../../spreadsheets/sheet';
import {
  blockedHeadings,
  enabledHeadings,
  isNo,
  isYes,
  saysActive,
  statusHeadings,
} from '../cells/status-words';
import type { Cells, Importing } from '../importer';

/** What a column can fill: a field, or a part of one. */
export interface Target extends ColumnTarget {
  field: string;
  label: Wording;
}

/** The status turned round. No field's id has a hyphen. */
export const blocked = 'is-blocked';

/** They serve a field that is the only one of its kind in its list. */
const headingsOfKind: Partial<Record<Field['kind'], string>> = {
  email: `Email, Email address, Work email, Primary email, Business email, Company email, User email, Mail,
    邮箱, 电子邮箱, 电子邮件, 邮箱地址, 工作邮箱, 企业邮箱, 用户邮箱, 邮件, 電子郵件`,
  phone: `Mobile, Mobile phone, Mobile number, Mobile phone number, Mobile no, Cell, Cell phone, 手机, 手机号, 手机号码,
    联系手机, 移动电话, 手機, Phone, Phone number, Telephone, Tel, Contact number, 电话, 电话号码, 联系电话, 联系方式`,
  department: `Department, Department name, Dept, Dept name, 部门, 部门名称, 所属部门, 归属部门, 所在部门, 主部门, 部門,
    Department path, Org unit path, Org unit, Organizational unit, OU, Department code, Dept code, 部门编码, 部门编号`,
};

export const statusOf = ({ files }: Importing) => files.imported.find(isStatusField);

export function targetsOf(importer: Importing): Target[] {
  const { files, headings = {}, foreignValues = {}, parts = [] } = importer;
  const fields = files.key === idField ? [...files.imported, idField] : files.imported;

  function usualHeadings(field: Field) {
    if (isStatusField(field)) return [...statusHeadings, ...enabledHeadings];
    // A record's own department is not its parent.
    const isOnly = field.id !== 'parentId' && fields.filter(({ kind }) => kind === field.kind).length === 1;
    return wordsIn((isOnly && headingsOfKind[field.kind]) || '');
  }

  const ofFields = fields.map((field): Target => {
    const { id } = field;
    const label = wordingOf(field.label);
    // Another system's `id` is not ours.
    const own = field === idField ? [] : [...(headings[id] ?? []), ...usualHeadings(field), id];
    return {
      id,
      field: id,
      label,
      headings: [label.en, label.zh, ...own],
      foreignValues: foreignValues[id] ?? [],
      hasNoStandIn: field.kind === 'phone',
    };
  });
  const ofParts = parts.map((part) => ({
    ...part,
    headings: [part.label.en, part.label.zh, ...part.headings],
  }));
  const status = statusOf(importer);
  const label = { en: 'Blocked (yes means disabled)', zh: '是否禁用（“是”即停用）' };
  const turned = status ? [{ id: blocked, field: status.id, label, headings: blockedHeadings }] : [];
  return [...ofFields, ...ofParts, ...turned];
}

/** Puts what a "blocked" column says into the status. Where a file has both, either can disable a record. */
export function withStatus({ [blocked]: cell, ...cells }: Cells, status: Field | undefined): Cells {
  const text = textOf(cell);
  if (!status || !text) return cells;
  const isOpen = isNo(text) || saysActive(text);
  return { ...cells, [status.id]: isOpen ? cells[status.id] || 'Active' : isYes(text) ? 'Disabled' : text };
}
