import type { Field } from '#contract/fields/kinds';
import { defaultOf, isEmpty, isMultiple, targetOf, textOf } from '#contract/fields/values';
import type { FileFormat } from '#contract/files';
import { say, type Wording, wordingOf } from '#contract/language';
import { columnOf } from '#contract/sheets/cells';
import { loadVocabulary } from '../exports/vocabulary';
import type { SignedInCall } from '../http/route';
import { rolesAsSeenBy } from '../modules/access/grants';
import { visibleDepartments } from '../modules/departments/store';
import { spreadsheet } from '../spreadsheets/spreadsheets';
import { ownTerms } from './cells/choices';
import type { Importing } from './importer';

const spareRows = 1000;
const choicesShown = 100;

export const guideName: Wording = { en: 'Guide', zh: '填写说明' };

const howToWrite: Partial<Record<Field['kind'], Wording>> = {
  phone: { en: '6 to 15 digits, with or without a + in front', zh: '6 至 15 位数字，可以 + 开头' },
  number: { en: 'A number', zh: '数字' },
  date: { en: 'As in 2026-01-31', zh: '如 2026-01-31' },
  dateTime: { en: 'As in 2026-01-31 09:30', zh: '如 2026-01-31 09:30' },
  location: { en: 'As in 51.5072, -0.1276', zh: '如 39.9042, 116.4074' },
  user: { en: 'A username, a name or an email address', zh: '用户名、姓名或邮箱' },
  link: { en: 'Its name or code', zh: '名称或编码' },
  department: {
    en: 'A name, a code, or a path with / between its parts',
    zh: '名称、编码，或用 / 分隔的路径',
  },
};

/** An empty list, and a second sheet that says what this reader may write in each column. */
export async function templateOf(call: SignedInCall, importer: Importing, format: FileFormat, tz?: string) {
  const { db, actor, language } = call;
  const { list, imported } = importer.files;
  const words = (en: string, zh: string) => say({ en, zh }, language);
  const vocabulary = await loadVocabulary(db, imported);
  const reader = vocabulary.readerFor(language, tz);
  const offered: Partial<Record<string, { id: string }[]>> = {
    roles: (await rolesAsSeenBy(db, actor)).filter((role) => role.withinRights && role.status === 1),
    departments: await visibleDepartments(db, actor)
      .where('status', '=', 1)
      .limit(choicesShown + 1)
      .execute(),
  };

  function choicesOf(field: Field) {
    const target = targetOf(field);
    const terms = target ? vocabulary.termsOf(target) : ownTerms(field);
    if (!terms) return '';
    const values =
      (target && 'resource' in target && offered[target.resource]?.map(({ id }) => id)) || terms.values();
    const labels = values.slice(0, choicesShown).map((value) => terms.label(value, language));
    return [...labels, ...(values.length > choicesShown ? ['…'] : [])].join(words(', ', '、'));
  }

  function adviceOn(field: Field) {
    const preset = textOf(field, defaultOf(field), reader);
    const isRequired =
      ((field.required && !field.showIf) || importer.alsoRequired?.includes(field.id)) && isEmpty(preset);
    const advice = [
      isRequired && !importer.fillsIn?.includes(field.id)
        ? words('Required', '必填')
        : words('Optional', '选填'),
      preset && words(`${preset} if empty`, `留空则为${preset}`),
      say(howToWrite[field.kind] ?? { en: '' }, language),
      isMultiple(field) && words('Several with commas between', '多个用逗号分隔'),
      field.help && say(field.help, language).replace(/[.。]$/, ''),
    ];
    return advice.filter(Boolean).join(words('. ', '。'));
  }

  const noun = wordingOf(list.noun);
  const inTitle = noun.en.replace(/^./, (first) => first.toUpperCase()).replaceAll(' ', '-');
  return spreadsheet(
    words(`${inTitle}-import-template`, `${noun.zh}导入模板`),
    format,
    {
      name: say(list.name, language),
      columns: imported.map((field) => columnOf(field, reader)),
      rows: [],
      spareRows,
    },
    {
      name: say(guideName, language),
      columns: [
        { heading: words('Column', '列'), width: 18 },
        { heading: words('What to write', '填写要求'), width: 64 },
        { heading: words('Choices', '可选值'), width: 80 },
      ],
      rows: imported.map((field) => [say(field.label, language), adviceOn(field), choicesOf(field)]),
    },
  );
}
