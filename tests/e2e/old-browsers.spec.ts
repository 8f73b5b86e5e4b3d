import { expect } from '@playwright/test';
import { test } from './support/fixtures';

test.use({ serviceWorkers: 'block' });

test('a browser that is too old gets a sentence in both languages, and nothing else', async ({ page }) => {
  await page.addInitScript(() => delete Array.prototype.toSorted);
  await page.goto('/');
  await expect(page.locator('body')).toHaveText(
    /^\s*This browser is too old.*此浏览器版本过旧.*Firefox 121。\s*$/s,
    { useInnerText: true },
  );
});
