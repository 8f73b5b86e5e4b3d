import { create } from 'zustand';
import { type Language, languageOf } from '#contract/language';

export const themes = ['light', 'dark', 'auto'] as const;

interface Preferences {
  language: Language;
  theme: (typeof themes)[number];
  sidebarStatus: 'opened' | 'closed';
}

/** Each preference has its own key in local storage. A missing or damaged value means the default. */
function read(): Preferences {
  const oneOf = <T extends string>(name: keyof Preferences, values: readonly T[], fallback: T) =>
    values.find((value) => value === localStorage.getItem(name)) ?? fallback;
  return {
    language: languageOf(localStorage.getItem('language') ?? navigator.language),
    theme: oneOf('theme', themes, 'auto'),
    sidebarStatus: oneOf('sidebarStatus', ['opened', 'closed'], 'opened'),
  };
}

export const usePreferences = create(read);

export function setPreference<Name extends keyof Preferences>(name: Name, value: Preferences[Name]) {
  usePreferences.setState({ [name]: value });
  localStorage.setItem(name, value);
}

addEventListener('storage', () => usePreferences.setState(read()));
