export type Language = 'en' | 'zh-cn';

/** One message in both languages. */
export interface Wording {
  en: string;
  zh: string;
}

/**
 * Chinese for a reader whose first language is any kind of Chinese, and English for any other. Takes a language
 * tag or an Accept-Language value. A caller that names no language gets Chinese, as from other servers of this API.
 */
export function languageOf(tags: string | null | undefined): Language {
  const weightOf = (tag: string) => Number(/;\s*q=([\d.]+)/i.exec(tag)?.[1] ?? 1);
  const named = (tags ?? '')
    .split(',')
    .map((tag) => tag.trim())
    .filter((tag) => /^[a-z]/i.test(tag) && weightOf(tag) > 0);
  const heaviest = Math.max(...named.map(weightOf));
  const first = named.find((tag) => weightOf(tag) === heaviest);
  return !first || /^(zh|cmn|yue)(?![a-z])/i.test(first) ? 'zh-cn' : 'en';
}

/** A text that a team or an operator wrote. One language is enough: it then stands for both. */
export type Text = { en: string; zh?: string } | { en?: string; zh: string };

export const say = ({ en, zh }: Text, language: Language) =>
  (language === 'en' ? (en ?? zh) : (zh ?? en)) ?? '';

export const wordingOf = (text: Text): Wording => ({ en: say(text, 'en'), zh: say(text, 'zh-cn') });

/** A label for the middle of an English sentence. One with capitals of its own, such as VIN, keeps them. */
export const inSentence = (label: string) =>
  label.replace(/^\p{Lu}(?!\p{L}*\p{Lu})/u, (first) => first.toLowerCase());
