import type { FileFormat } from '#contract/files';
import { say } from '#contract/language';
import { type RosterField, rosterFields } from '#contract/user-files';
import { spreadsheet } from '../../files/spreadsheets';
import type { SignedInCall } from '../../http/route';
import { rolesAsSeenBy } from '../access/grants';
import { columns, outputColumns } from './columns';
import { loadVocabulary, type Terms } from './vocabulary';

const spareRows = 1000;
const choicesShown = 100;

/** An empty roster, and a second sheet that says what this reader may write in each column. */
export async function rosterTemplate({ db, actor, language }: SignedInCall, format: FileFormat) {
  const words = (en: string, zh: string) => say({ en, zh }, language);
  const { genders, roles, departments, departmentsInScope, statuses } = await loadVocabulary(db, actor);
  const grantable = (await rolesAsSeenBy(db, actor)).filter((role) => role.withinRights && role.status === 1);

  function choices<Value>(terms: Terms<Value>, values = terms.all.map(({ value }) => value)) {
    const labels = values.slice(0, choicesShown).map((value) => terms.label(value, language));
    return [...labels, ...(values.length > choicesShown ? ['…'] : [])].join(words(', ', '、'));
  }

  const guide: Record<RosterField, [how: string, choices?: string]> = {
    username: [words('Required. For signing in; no spaces', '必填。用于登录，不能包含空格')],
    nickname: [words('Required', '必填')],
    gender: [words('Optional', '选填'), choices(genders)],
    mobile: [
      words('Optional. 6 to 15 digits, with or without a + in front', '选填。6 至 15 位数字，可以 + 开头'),
    ],
    email: [words('Optional', '选填')],
    roleIds: [
      words('Required. Names or codes, with commas between', '必填。名称或编码，多个用逗号分隔'),
      choices(
        roles,
        grantable.map(({ id }) => id),
      ),
    ],
    deptId: [
      words('A name, a code, or a path with / between its parts', '名称、编码，或用 / 分隔的路径'),
      choices(departments, [...departmentsInScope]),
    ],
    status: [words('Optional. New users are active', '选填。新用户默认启用'), choices(statuses)],
  };

  return spreadsheet(
    words('User-import-template', '用户导入模板'),
    format,
    { name: words('Users', '用户'), columns: outputColumns(language), rows: [], spareRows },
    {
      name: words('Guide', '填写说明'),
      columns: [
        { heading: words('Column', '列'), width: 14 },
        { heading: words('What to write', '填写要求'), width: 54 },
        { heading: words('Choices', '可选值'), width: 80 },
      ],
      rows: rosterFields.map((field) => [
        say(columns[field], language),
        guide[field][0],
        guide[field][1] ?? '',
      ]),
    },
  );
}
