import type { Page } from '@playwright/test';
import { addDepartment, addUser, button, chooseFor, edit, expectSync, visit } from './screen';

/**
 * Five changes that every release can make offline, one of which depends on another. The page must be on the users,
 * among whom are kim and 李雨桐, and must lose its link with the first change or before it.
 */
export async function makeOfficeChanges(page: Page) {
  await edit(page, 'kim', { Name: 'Kim Lee' });
  await visit(page, '/system/dept');
  await addDepartment(page, 'North depot', 'NORTH');
  await visit(page, '/system/user');
  await addUser(page, 'noor', 'Noor', 'North depot');
  await chooseFor(page, '李雨桐', 'Delete');
  await button(page.getByRole('alertdialog'), 'Delete').click();
  await visit(page, '/chat');
  await page.getByRole('main').getByRole('textbox').fill('Back in range');
  await page.keyboard.press('Enter');
  await expectSync(page, 'Offline · 5 unsent');
}

/** The users after those changes, by username. */
export const usersAfterChanges = [
  { nickname: 'Admin', deptName: 'HQ' },
  { nickname: 'Kim Lee', deptName: 'HQ' },
  { nickname: 'Noor', deptName: 'North depot' },
];
