import type { Wording } from '#contract/language';

/** Why a whole file is refused, and which input the user should change. */
export class Unreadable extends Error {
  readonly wording: Wording;
  readonly field: 'file' | 'encoding';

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
