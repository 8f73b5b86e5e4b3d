import type { Wording } from '#contract/language';
import { limits } from '#contract/limits';

/** Why a whole file is refused, and which input the user should change. */
export class Unreadable extends Error {
  readonly wording: Wording;
  readonly field: 'file' | 'encoding' | 'mapping';

  constructor(wording: Wording, field: Unreadable['field'] = 'file') {
    super(wording.en);
    this.wording = wording;
    this.field = field;
  }
}

export const tooMuchInside: Wording = {
  en: 'The file holds too much to read. Copy just the list into a new file, or split it',
  zh: '文件内容过多，无法读取。请只把名单复制到新文件，或拆分后再试',
};

export const noHeader: Wording = {
  en: `No header was found in the first ${limits.headerRows} rows. One row must name the columns, as in the template`,
  zh: `前 ${limits.headerRows} 行中没有找到表头。须有一行写明各列名称，可参照模板`,
};

export function tooManyRows(rows: number, most: number, orMore: '+' | '' = '') {
  const [count, limit] = [rows, most].map((number) => number.toLocaleString('en'));
  return new Unreadable({
    en: `The file has ${count}${orMore} rows, and the limit is ${limit}. Split it into smaller files`,
    zh: `文件共有 ${count}${orMore} 行，超过了 ${limit} 行的上限，请拆分后再试`,
  });
}
