import { screen, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { backEnd, heading, renderApp } from '../../../tests/support/console';
import { fieldWork } from '../../../tests/support/console-records';

const nav = (name) => within(screen.getByRole('navigation', { name }));
const marked = () => nav('Menu').getByRole('link', { current: 'page' });
const crumbs = () =>
  nav('Breadcrumb')
    .getAllByRole('link', { hidden: true })
    .map((link) => link.textContent);

test('on a record’s page, the menu and the breadcrumb lead to its type', async () => {
  const { kim, report } = await fieldWork();
  renderApp(`/records/repairs/${await report('Leaning')}`, kim);
  await heading('Leaning');

  expect(marked()).toHaveTextContent('Repairs');
  expect(crumbs()).toEqual(['Home', 'Repairs']);
});

test('on a dictionary’s items, they lead to the dictionaries', async () => {
  const { admin } = await backEnd();
  renderApp('/system/dict-item?dictCode=gender', admin);
  await screen.findByRole('table');

  expect(marked()).toHaveTextContent('Dictionaries');
  expect(crumbs()).toEqual(['Home', 'System', 'Dictionaries']);
});
