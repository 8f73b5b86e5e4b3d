import { screen } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, test } from 'vitest';
import { api, network, recordRequests } from '../../tests/msw/network';
import { otherVendor } from '../../tests/msw/other-vendor';
import { drawer, renderApp, retype } from '../../tests/support/console';

async function editTheOddUser() {
  const vendor = otherVendor();
  network.resetHandlers(...vendor.handlers);
  const requests = recordRequests();
  const { user } = renderApp('/system/user', vendor.tokens());

  await user.click(await screen.findByRole('button', { name: 'Edit Odd Id' }));
  const form = await drawer('Edit user');
  await retype(user, form.getByRole('textbox', { name: 'Name' }), 'Renamed');
  return {
    vendor,
    user,
    form,
    requests,
    writes: () => requests.made.filter(({ line }) => line.startsWith('PUT')),
  };
}

test('ids that arrive as bare 64-bit numbers go back digit for digit', async () => {
  const { user, requests, writes } = await editTheOddUser();
  await user.keyboard('{Enter}');

  await screen.findByRole('button', { name: 'Edit Renamed' });
  expect(screen.getByRole('button', { name: 'Edit Even Id' })).toBeVisible();
  expect(writes().map(({ line }) => line)).toEqual(['PUT /user/9007199254740993']);
  expect(JSON.parse(await writes()[0].body)).toMatchObject({
    id: '9007199254740993',
    deptId: '9007199254740995',
    roleIds: ['9007199254740997'],
  });
  expect(requests.lines().filter((line) => line.includes('/sync'))).toEqual([]);
});

test('an expired token reported inside a 200 is refreshed', async () => {
  const { vendor, user } = await editTheOddUser();
  vendor.expireAccessToken();
  await user.keyboard('{Enter}');

  expect(await screen.findByRole('button', { name: 'Edit Renamed' })).toBeVisible();
});

test('a write that gets no answer stays in its form and is not sent again', async () => {
  const { user, form, writes } = await editTheOddUser();
  network.use(http.put(api('/user/:id'), () => HttpResponse.error()));
  await user.keyboard('{Enter}');

  await form.findByText(/No answer came.*Check before you try again/);
  expect(form.getByRole('textbox', { name: 'Name' })).toHaveValue('Renamed');
  expect(writes()).toHaveLength(1);
});
