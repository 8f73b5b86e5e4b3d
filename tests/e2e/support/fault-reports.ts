import type { Locator, Page } from '@playwright/test';
import { picture } from '../../support/server-scene';
import { button, drawer, field, visit } from './screen';

// The pages of `picturedReports`, a record type of the tests.

/** Opens the form of a new report and gives it a title. */
export async function startReport(page: Page, title: string) {
  await visit(page, '/records/faults');
  // Home has the same button.
  await page.getByRole('heading', { name: 'Fault reports', level: 1 }).waitFor();
  await button(page, 'Add fault report').first().click();
  const form = drawer(page, 'Add fault report');
  await field(form, 'Title').fill(title);
  return form;
}

export async function addPhoto(form: Locator) {
  const [chooser] = await Promise.all([
    form.page().waitForEvent('filechooser'),
    button(form, 'Choose photos').click(),
  ]);
  await chooser.setFiles({
    name: 'snapped.png',
    mimeType: 'image/png',
    buffer: Buffer.from(await picture.arrayBuffer()),
  });
  await form.locator('img[alt="Photo 1"]').waitFor();
}
