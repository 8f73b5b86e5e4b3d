import type * as z from 'zod/mini';
import { type Language, say, type Wording } from './language';
import { limits } from './limits';

export const problems = {
  required: { en: 'This is required', zh: '此项为必填项' },
  invalid: { en: 'This value is not valid', zh: '该值无效' },
  choice: { en: 'Choose one of the listed values', zh: '请选择列出的值' },
  wholeNumber: { en: 'Enter a whole number', zh: '请输入整数' },
  number: { en: 'Enter a number', zh: '请输入数字' },
  ambiguousNumber: {
    en: 'This comma could mark thousands or decimals. Leave it out, or use a point',
    zh: '无法判断该逗号是千位分隔符还是小数点，请去掉逗号或改用小数点',
  },
  instant: { en: 'Enter a date and a time', zh: '请输入日期和时间' },
  year: { en: 'Use a year from 1001 to 9998', zh: '年份须在 1001 至 9998 之间' },
  location: {
    en: 'Enter a latitude and a longitude, such as 51.5072, -0.1276',
    zh: '请输入纬度和经度，如 39.9042, 116.4074',
  },
  unknownField: { en: 'This list has no such field', zh: '该列表没有此字段' },
  plainText: { en: 'Remove the invisible control characters', zh: '请删除不可见的控制字符' },
  noSpaces: { en: 'Spaces are not allowed', zh: '不能包含空格' },
  code: {
    en: 'Start with a letter or digit, then use letters, digits and _ - . :',
    zh: '须以字母或数字开头，只能包含字母、数字和 _ - . :',
  },
  mobile: {
    en: 'Enter 6 to 15 digits, with an optional + in front',
    zh: '请输入 6 至 15 位数字，可以 + 开头',
  },
  email: { en: 'Enter an address like name@example.com', zh: '请输入有效的邮箱，如 name@example.com' },
  day: { en: 'Enter a date as yyyy-mm-dd', zh: '请按 yyyy-mm-dd 格式输入日期' },
  color: { en: 'Enter a colour like #4080FF', zh: '请输入颜色，如 #4080FF' },
  zone: { en: 'This time zone is not known', zh: '无法识别该时区' },
  tooManyIds: {
    en: `Choose at most ${limits.idsInPath} records at once`,
    zh: `一次最多选择 ${limits.idsInPath} 条记录`,
  },
  noCommas: { en: 'Commas are not allowed', zh: '不能包含逗号' },
  repeatedKey: { en: 'Each name can be used once', zh: '参数名不能重复' },
  path: {
    en: 'Use letters, digits and _ - . with / between the parts',
    zh: '只能包含字母、数字和 _ - .，各段之间用 / 分隔',
  },
  longPath: { en: `Use at most ${limits.menuPath} characters`, zh: `最多 ${limits.menuPath} 个字符` },
  fullPath: { en: 'Enter a whole path, such as /system/user', zh: '请输入完整路径，如 /system/user' },
  address: {
    en: 'Enter a whole https://, http://, mailto: or tel: address',
    zh: '请输入完整的 https://、http://、mailto: 或 tel: 地址',
  },
  typeKey: {
    en: 'Start with a small letter, then use up to 29 small letters, digits, - and _',
    zh: '须以小写字母开头，只能包含小写字母、数字、- 和 _，最多 30 个字符',
  },
  partId: {
    en: 'Start with a letter, then use up to 39 letters, digits and _',
    zh: '须以字母开头，只能包含字母、数字和 _，最多 40 个字符',
  },
  numberPrefix: { en: 'Use 1 to 8 letters or digits', zh: '请输入 1 至 8 个字母、汉字或数字' },
  recipients: { en: 'Choose who is to get it', zh: '请选择通知对象' },
  notBoth: { en: 'Send before or after, not both', zh: 'before 和 after 只能提供一个' },
  mismatch: { en: 'The two passwords differ', zh: '两次输入的密码不一致' },
} satisfies Record<string, Wording>;

export type Problem = keyof typeof problems;

const isProblem = (name: string): name is Problem => Object.hasOwn(problems, name);

function wordingOf(issue: z.core.$ZodIssue): Wording {
  if (isProblem(issue.message)) return problems[issue.message];
  if (issue.code === 'too_small') {
    const min = issue.minimum;
    if (issue.origin === 'number') return { en: `Enter ${min} or more`, zh: `不能小于 ${min}` };
    if (min === 1) return problems.required;
    return { en: `Use at least ${min} characters`, zh: `至少需要 ${min} 个字符` };
  }
  if (issue.code === 'too_big') {
    const max = issue.maximum;
    if (issue.origin === 'string') return { en: `Use at most ${max} characters`, zh: `最多 ${max} 个字符` };
    if (issue.origin === 'array') return { en: `Choose at most ${max}`, zh: `最多选择 ${max} 项` };
    return { en: `Enter ${max} or less`, zh: `不能大于 ${max}` };
  }
  if (issue.code === 'custom' && issue.params?.decimals) {
    const places = Number(issue.params.decimals);
    return {
      en: `Use at most ${places} decimal ${places === 1 ? 'place' : 'places'}`,
      zh: `最多 ${places} 位小数`,
    };
  }
  if (issue.code === 'unrecognized_keys') {
    const name = issue.keys[0]?.slice(0, 64);
    return { en: `There is no option ${name} here`, zh: `此处没有 ${name} 这一选项` };
  }
  if (issue.code === 'invalid_type' && issue.input == null) return problems.required;
  return issue.code === 'invalid_value' ? problems.choice : problems.invalid;
}

/** The first problem of each field, in words. Parse with `reportInput`, which tells missing from wrong. */
export function fieldProblems(issues: readonly z.core.$ZodIssue[], language: Language) {
  return Object.fromEntries(
    issues.toReversed().map((issue) => [String(issue.path[0] ?? ''), say(wordingOf(issue), language)]),
  );
}
