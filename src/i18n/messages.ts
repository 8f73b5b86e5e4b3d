import { createInstance } from 'i18next';
import type { Language } from '#contract/language';
import { usePreferences } from '@/preferences/preferences';

const i18n = createInstance();

void i18n.init({
  initAsync: false,
  resources: {},
  lowerCaseLng: true,
  fallbackLng: false,
  keySeparator: false,
  // This is the default. Unless it is named, every lookup first tests whether its key is a sentence.
  nsSeparator: ':',
  // React escapes what it shows.
  interpolation: { escapeValue: false },
});

export const currentLanguage = () => usePreferences.getState().language;

function applyLanguage() {
  document.documentElement.lang = currentLanguage() === 'en' ? 'en' : 'zh-CN';
}
applyLanguage();
usePreferences.subscribe(applyLanguage);

/** English, then Chinese. English may come as singular and plural, chosen by the value `count`. */
type Message = readonly [en: string | readonly [one: string, other: string], zh: string];

export type Translate<Key extends string> = (key: Key, values?: Record<string, string | number>) => string;

export interface Messages<Key extends string> {
  namespace: string;
  byLanguage: Record<Language, Translate<Key>>;
  /** For code outside components, which would not show a change of language anyway. */
  t: Translate<Key>;
}

/** Every message that has been loaded, by the name of its group. */
export const groups = new Map<string, Record<string, Message>>();

function addToI18next(namespace: string, key: string, [en, zh]: Message) {
  const english = typeof en === 'string' ? { [key]: en } : { [`${key}_one`]: en[0], [`${key}_other`]: en[1] };
  i18n.addResources('en', namespace, english).addResources('zh-cn', namespace, { [key]: zh });
}

/** A start loads hundreds of messages and shows a few. So i18next gets one at its first use, and only if it has values. */
function translator(namespace: string, language: Language): Translate<string> {
  const added = new Set<Message>();
  return (key, values) => {
    const message = groups.get(namespace)?.[key];
    if (!message) return key;
    const text = message[language === 'en' ? 0 : 1];
    if (typeof text === 'string' && !text.includes('{{')) return text;
    if (!added.has(message)) addToI18next(namespace, key, message);
    added.add(message);
    return i18n.t(key, { ...values, ns: namespace, lng: language });
  };
}

/** Registers a group of messages. Both languages stand side by side, so neither can be left out. */
export function defineMessages<Key extends string>(
  namespace: string,
  messages: Record<Key, Message>,
): Messages<Key> {
  groups.set(namespace, { ...groups.get(namespace), ...messages });
  const byLanguage = { en: translator(namespace, 'en'), 'zh-cn': translator(namespace, 'zh-cn') };
  return { namespace, byLanguage, t: (key, values) => byLanguage[currentLanguage()](key, values) };
}

/**
 * A group with more messages. A collection's words load at start-up, for the sync panel and Ctrl+K; with this, those
 * that only its page needs can wait for the page.
 */
export const extendMessages = <Key extends string, More extends string>(
  { namespace }: Messages<Key>,
  more: Record<More, Message>,
) => defineMessages(namespace, more) as Messages<Key | More>;

export function useText<Key extends string>(messages: Messages<Key>): Translate<Key> {
  return messages.byLanguage[useLanguage()];
}

/** A message in each language, for a search that should find it by either. */
export const inBothLanguages = <Key extends string>({ byLanguage }: Messages<Key>, key: Key) =>
  Object.values(byLanguage).map((t) => t(key));

export const useLanguage = () => usePreferences((preferences) => preferences.language);

/** Stored names are Chinese or anything else, with an optional English text beside them. */
export const inLanguage = (language: Language, text: string, english?: string | null) =>
  (language === 'en' && english) || text;
