import { create } from 'zustand';
import type { Brand } from '#contract/brand-basics';
import { type Language, languageOf } from '#contract/language';
import { defaultColor } from './palette';

export const themes = ['light', 'dark', 'auto'] as const;
export const layouts = ['left', 'top', 'mix'] as const;
export const sizes = ['small', 'default', 'large'] as const;
export const devices = ['auto', 'desktop', 'mobile'] as const;
export const sidebarSchemes = ['minimal-white', 'classic-blue'] as const;

export const presetColors = [
  defaultColor,
  '#1890FF',
  '#409EFF',
  '#FA8C16',
  '#722ED1',
  '#13C2C2',
  '#52C41A',
  '#F5222D',
  '#2F54EB',
  '#EB2F96',
] as const;

export const watermarkLength = 40;

/** Of the values that storage may hold, English selects English, and anything else Chinese. */
const chosenLanguage = (stored: string): Language => (/^en\b/i.test(stored) ? 'en' : 'zh-cn');

function keptBrand(): Brand {
  try {
    return { ...(JSON.parse(localStorage.getItem('brand') ?? '') as Brand) };
  } catch {
    return {};
  }
}

/** Each preference has its own key in local storage. A missing or damaged value means the default. */
function read() {
  const text = (name: string) => localStorage.getItem(name) ?? '';
  const oneOf = <T extends string>(name: string, values: readonly T[], fallback: T) =>
    values.find((value) => value === text(name)) ?? fallback;
  const flag = (name: string, fallback: boolean) =>
    fallback ? text(name) !== 'false' : text(name) === 'true';
  const brand = keptBrand();
  return {
    /** The organisation's, as the server last gave it. */
    brand,
    language: text('language') ? chosenLanguage(text('language')) : languageOf(navigator.language),
    sidebarStatus: oneOf('sidebarStatus', ['opened', 'closed'], 'opened'),
    activeTopMenuPath: text('activeTopMenuPath'),
    device: oneOf('device', devices, 'auto'),
    theme: oneOf('theme', themes, 'auto'),
    themeColor: /^#[\da-f]{6}$/i.test(text('themeColor'))
      ? text('themeColor').toUpperCase()
      : brand.color || defaultColor,
    layout: oneOf('layout', layouts, 'left'),
    size: oneOf('size', sizes, 'default'),
    sidebarColorScheme: oneOf('sidebarColorScheme', sidebarSchemes, 'minimal-white'),
    showSettings: flag('showSettings', true),
    showTagsView: flag('showTagsView', true),
    showAppLogo: flag('showAppLogo', true),
    showWatermark: flag('showWatermark', false),
    /** Empty for the console's title, which follows the language. */
    watermarkContent: text('watermarkContent').slice(0, watermarkLength),
    showSakura: flag('showSakura', false),
    sakuraEnabled: flag('sakuraEnabled', false),
  };
}

export type Preferences = ReturnType<typeof read>;

export const usePreferences = create(read);

export const rereadPreferences = () => usePreferences.setState(read());

export function setPreference<Name extends Exclude<keyof Preferences, 'brand'>>(
  name: Name,
  value: Preferences[Name],
) {
  usePreferences.setState({ [name]: value });
  localStorage.setItem(name, String(value));
}

/** These are not in the settings panel, and a reader who lost the language might not find the way back. */
const notSettings = new Set(['brand', 'language', 'sidebarStatus', 'activeTopMenuPath']);

export function resetPreferences() {
  for (const name of Object.keys(read())) if (!notSettings.has(name)) localStorage.removeItem(name);
  rereadPreferences();
}

addEventListener('storage', rereadPreferences);
