import { logoUrl } from '#contract/brand-basics';
import { paletteOf, surfaces } from './palette';
import { usePreferences } from './preferences';

/** Keeps the root element's classes and colours, and the tab's icon, in step with the preferences and, under `auto`, with the system. */
export function followAppearance() {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const root = document.documentElement;
  function apply() {
    const { brand, theme, themeColor, size, sidebarColorScheme } = usePreferences.getState();
    const dark = theme === 'auto' ? system.matches : theme === 'dark';
    const mode = dark ? 'dark' : 'light';
    root.classList.toggle('dark', dark);
    root.classList.toggle('light', !dark);
    root.classList.toggle('sidebar-color-blue', sidebarColorScheme === 'classic-blue');
    root.dataset.size = size;
    for (const [name, color] of Object.entries(paletteOf(themeColor, mode)))
      root.style.setProperty(name, color);
    for (const meta of document.querySelectorAll('meta[name=theme-color]'))
      meta.setAttribute('content', surfaces[mode].page);
    // Setting it fetches it again, even to the same value.
    document
      .querySelector(`link[rel=icon]:not([href="${logoUrl(brand)}"])`)
      ?.setAttribute('href', logoUrl(brand));
  }
  apply();
  system.addEventListener('change', apply);
  usePreferences.subscribe(apply);
}
