import { screen, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { address, backEnd, drawer, heading, pick, renderApp, retype } from '../../../tests/support/console';

const sideMenu = () => within(screen.getByRole('navigation', { name: 'Menu' }));

test('a new page appears in the menu without a reload, and opens with its parameters', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/menu', admin);

  await user.click(await screen.findByRole('button', { name: 'Add menu' }));
  const form = await drawer('Add menu');
  await pick(user, form.getByRole('combobox', { name: 'View' }), 'Users');
  await user.click(form.getByRole('button', { name: 'Add parameter' }));
  const texts = {
    Name: 'Leavers',
    Path: 'leavers',
    'Route name': 'Leavers',
    'Name of parameter 1': 'status',
    'Value of parameter 1': '0',
  };
  for (const [name, text] of Object.entries(texts))
    await retype(user, form.getByRole('textbox', { name }), text);
  await user.keyboard('{Enter}');
  await screen.findByText('Saved');

  await user.click(await screen.findByRole('link', { name: 'Leavers' }));
  await heading('Leavers');
  expect(address()).toBe('/leavers?status=0');
});

test("a colleague's external link arrives live, and opens outside the console", async () => {
  const { admin, newPage } = await backEnd();
  renderApp('/dashboard', admin);
  await heading(/./);

  await newPage('Handbook', { type: 3, routePath: 'https://example.com/handbook' });
  const link = await sideMenu().findByRole('link', { name: 'Handbook' });
  expect(link).toHaveAttribute('href', 'https://example.com/handbook');
  expect(link).toHaveAttribute('target', '_blank');
});

test('a menu is not offered itself or its descendants as its parent', async () => {
  const { admin, newPage } = await backEnd();
  await newPage('Inner', { type: 2, parentId: await newPage('Outer', { type: 2 }) });
  const { user } = renderApp('/system/menu', admin);

  await user.click(await screen.findByRole('button', { name: 'Edit Outer' }));
  await user.click((await drawer('Edit menu')).getByRole('combobox', { name: 'Parent' }));
  const options = (await screen.findAllByRole('option')).map((option) => option.textContent);
  expect(options).toContain('System');
  expect(options.filter((name) => /Outer|Inner/.test(name))).toEqual([]);
});
