import { expect } from '@playwright/test';
import { picture } from '../support/server-scene';
import { test } from './support/fixtures';
import { button, drawer, field, signIn } from './support/screen';

test('a stalled image can be cancelled, also while a save waits for it, and the text stays', async ({
  page,
  link,
  admin,
}) => {
  await signIn(page, admin, '/system/notice');
  await button(page, 'Add notice').first().click();
  const form = drawer(page, 'Add notice');
  await field(form, 'Title').fill('Rota');
  await field(form, 'Text').fill('Nights');
  link.intercept(/^POST \/prod-api\/files/, () => {});
  const file = {
    name: picture.name,
    mimeType: 'image/png',
    buffer: Buffer.from(await picture.arrayBuffer()),
  };

  await form.locator('input[type=file]').setInputFiles(file);
  await expect(form.getByRole('progressbar')).toBeVisible();
  await button(form, 'Cancel upload').click();
  await expect(form.getByRole('progressbar')).toBeHidden();
  await expect(field(form, 'Text')).toBeFocused();

  await form.locator('input[type=file]').setInputFiles(file);
  await button(form, 'Save').click();
  await expect(form.getByRole('progressbar')).toBeVisible();
  await button(form, 'Cancel').click();
  await expect(form.getByRole('alert')).toContainText('Not saved');
  await expect(field(form, 'Text')).toHaveText('Nights');

  await button(form, 'Save').click();
  await expect(form).toBeHidden();
});
