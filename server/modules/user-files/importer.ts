import { v7 as uuid } from 'uuid';
import { fold } from '#contract/fold';
import type { ImportResult } from '#contract/sheets/import';
import type { User, UserForm } from '#contract/users';
import { batchSize } from '../../db/batches';
import { levelParts, pathInLevels } from '../../imports/columns/levels';
import type { Cells, Importer } from '../../imports/importer';
import { textOf } from '../../spreadsheets/sheet';
import { changeUser } from '../users/service';
import { insertUsers } from '../users/store';
import { accountsNamed } from './accounts';
import { nameParts, ownKeyHeadings, salutations, userHeadings } from './headings';
import { ruleChecker } from './rules';

const isEastAsian = (name: string) =>
  /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]+$/u.test(name);

/** Chinese, Japanese and Korean names start with the family's, and have no space. */
const joined = (first: string, last: string) =>
  isEastAsian(first + last) ? last + first : `${first} ${last}`.trim();

const asWords = (name: string) =>
  ` ${fold(name)
    .replaceAll(/[^\p{L}]+/gu, ' ')
    .trim()} `;

/** "Leela" does not hold the surname Lee. */
const holdsSurname = (name: string, surname: string) =>
  isEastAsian(surname)
    ? name !== surname && name.includes(surname)
    : asWords(name).includes(asWords(surname));

function nameIn({ nickname, firstName, lastName }: Cells) {
  const [whole, last] = [textOf(nickname), textOf(lastName)];
  if (!whole) return joined(textOf(firstName), last) || nickname;
  // Beside a "Surname" and no "First name", a "Name" may be just the first.
  return firstName === undefined && last && !holdsSurname(whole, last) ? joined(whole, last) : nickname;
}

function departmentIn(cells: Cells) {
  // Google Workspace puts those who are in no unit into the unit "/".
  if (cells.deptId === '/') return undefined;
  return cells.deptId || (pathInLevels(cells) ?? cells.deptId);
}

export function userImporter(): Importer<User> {
  const newUsers: NonNullable<ImportResult['newUsers']> = [];

  return {
    headings: userHeadings,
    ownKeyHeadings,
    foreignValues: { jobTitle: salutations },
    parts: [...nameParts, ...levelParts('deptId')],
    alsoRequired: ['deptId'],
    // A file without a column of departments needs no default while there is only one.
    defaults: ({ departments }, cells) => ({ deptId: cells.deptId === undefined ? departments.only : null }),
    batchRows: batchSize,

    complete(cells) {
      const byEmail = !cells.username &&
        textOf(cells.email).includes('@') && { username: cells.email, byEmail: cells.email };
      return { ...cells, nickname: nameIn(cells), deptId: departmentIn(cells), ...byEmail };
    },

    find: accountsNamed,

    saver(call, { departments }) {
      const brokenRules = ruleChecker(call);
      const added: { id: string; form: UserForm }[] = [];
      const changed: { stored: User; form: UserForm }[] = [];
      return {
        async put(values, { stored }) {
          const form = values as UserForm;
          const broken = await brokenRules(form, stored);
          if (Object.values(broken).some(Boolean)) return broken;
          if (stored) changed.push({ stored, form });
          else added.push({ id: uuid(), form });
          return {};
        },
        async finish() {
          await insertUsers(call, added, call.actor.id);
          for (const { stored, form } of changed) await changeUser(call, stored, form);
          for (const { id, form } of added) {
            const { username, nickname, deptId } = form;
            newUsers.push({ id, username, nickname, deptName: departments.nameOf(deptId ?? '') });
          }
        },
      };
    },

    result: () => ({ newUsers }),
  };
}
