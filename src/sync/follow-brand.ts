import { type Brand, brandFile, logoUrl, manifestFile } from '#contract/brand-basics';
import { keepBrand } from '@/preferences/brand';
import { usePreferences } from '@/preferences/preferences';

const checkEveryMs = 300_000;
const patienceMs = 15_000;

const fetchFile = (file: string) =>
  fetch(new URL(file, location.href), { signal: AbortSignal.timeout(patienceMs) });

let asked = 0;

/** Asks for the organisation's name, logo and colour. It needs no session, and without an answer the kept ones stay. */
export async function refreshBrand() {
  const turn = ++asked;
  try {
    const response = await fetchFile(brandFile);
    const brand = (await response.json()) as Brand;
    if (!response.ok || turn !== asked) return;
    const before = usePreferences.getState().brand;
    keepBrand(brand);
    // The worker keeps a copy of what passes it.
    if (Object.values(brand).join('') !== Object.values(before).join(''))
      await Promise.all([logoUrl(brand), manifestFile].map(async (file) => (await fetchFile(file)).blob()));
  } catch {
    // The next check makes up for it.
  }
}

let isFollowing = false;

/** For the screens that have no live connection to tell them of a change, such as a lock screen that stays open for days. */
export function followBrand() {
  if (isFollowing) return;
  isFollowing = true;
  const check = () => document.hidden || void refreshBrand();
  check();
  setInterval(check, checkEveryMs);
  addEventListener('online', check);
  document.addEventListener('visibilitychange', check);
}
