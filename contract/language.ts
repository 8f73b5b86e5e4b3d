export type Language = 'en' | 'zh-cn';

/** One message in both languages. */
export interface Wording {
  en: string;
  zh: string;
}

/** English selects English, anything else Chinese. Takes a language tag or an Accept-Language value. */
export const languageOf = (tag: string | null | undefined): Language =>
  /^en\b/i.test(tag ?? '') ? 'en' : 'zh-cn';

export const say = (wording: Wording, language: Language) => (language === 'en' ? wording.en : wording.zh);
