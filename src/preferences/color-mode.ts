import { usePreferences } from './preferences';

/** Keeps the page's `dark` or `light` class in step with the preference and, under `auto`, with the system. */
export function followColorMode() {
  const system = matchMedia('(prefers-color-scheme: dark)');
  function apply() {
    const { theme } = usePreferences.getState();
    const dark = theme === 'auto' ? system.matches : theme === 'dark';
    document.documentElement.classList.toggle('dark', dark);
    document.documentElement.classList.toggle('light', !dark);
  }
  apply();
  system.addEventListener('change', apply);
  usePreferences.subscribe(apply);
}
