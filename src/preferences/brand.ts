import { type Brand, logoUrl, nameIn } from '#contract/brand-basics';
import { rereadPreferences, usePreferences } from './preferences';

/** What the console is called, in the reader's language. */
export const useBrandName = () => usePreferences(({ brand, language }) => nameIn(brand, language));

export const useLogoUrl = () => usePreferences(({ brand }) => logoUrl(brand));

/** Shows this brand in every tab, and keeps it for later starts. */
export function keepBrand(brand: Brand) {
  localStorage.setItem('brand', JSON.stringify(brand));
  rereadPreferences();
}
