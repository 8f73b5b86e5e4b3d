import { createInstance } from 'i18next';
import { initReactI18next, useTranslation } from 'react-i18next';
import type { Language } from '#contract/language';
import { usePreferences } from '@/preferences/preferences';

const i18n = createInstance().use(initReactI18next);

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
  if (i18n.language !== currentLanguage()) void i18n.changeLanguage(currentLanguage());
}
applyLanguage();
usePreferences.subscribe(applyLanguage);

/** English, then Chinese. English may come as singular and plural, chosen by the value `count`. */
type Message = readonly [en: string | readonly [one: string, other: string], zh: string];

export type Translate<Key extends string> = (key: Key, values?: Record<string, string | number>) => string;

export interface Messages<Key extends string> {
  namespace: string;
  /** For code outside components, which would not show a change of language anyway. */
  t: Translate<Key>;
}

/** Registers a group of messages. Both languages stand side by side, so neither can be left out. */
export function defineMessages<Key extends string>(
  namespace: string,
  messages: Record<Key, Message>,
): Messages<Key> {
  const bundles: Record<Language, Record<string, string>> = { en: {}, 'zh-cn': {} };
  for (const [key, [en, zh]] of Object.entries<Message>(messages)) {
    Object.assign(
      bundles.en,
      typeof en === 'string' ? { [key]: en } : { [`${key}_one`]: en[0], [`${key}_other`]: en[1] },
    );
    bundles['zh-cn'][key] = zh;
  }
  for (const [language, bundle] of Object.entries(bundles))
    i18n.addResourceBundle(language, namespace, bundle);
  const t = i18n.getFixedT(null, namespace);
  return { namespace, t: (key, values) => t(key as string, { ...values }) };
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
  return useTranslation(messages.namespace, { useSuspense: false }).t;
}

/** A message in each language, for a search that should find it by either. */
export const inBothLanguages = <Key extends string>({ namespace }: Messages<Key>, key: Key) =>
  ['en', 'zh-cn'].map((lng) => i18n.t(key as string, { ns: namespace, lng }));

export const useLanguage = () => usePreferences((preferences) => preferences.language);

/** Stored names are Chinese or anything else, with an optional English text beside them. */
export const inLanguage = (language: Language, text: string, english?: string | null) =>
  (language === 'en' && english) || text;
