import { within } from '@testing-library/react';
import { HttpResponse } from 'msw';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sendMessage } from '@/features/chat/writes';
import { useNotes } from '@/ui/toast';
import { renderApp } from '../../../tests/support/console';
import { expectPill, intercept, office, openSyncPanel } from '../../../tests/support/console-device';

const safari = { vendor: 'Apple Computer, Inc.', maxTouchPoints: 0, standalone: false };

async function openIn(browser) {
  for (const [name, value] of Object.entries(browser)) {
    Object.defineProperty(navigator, name, { value, configurable: true });
    onTestFinished(() => void Reflect.deleteProperty(navigator, name));
  }
  const { user } = renderApp('/profile', (await office()).admin);
  await expectPill('Synced');
  return user;
}

test.for([
  ['a Mac', safari, 'Add to Dock'],
  ['an iPad', { ...safari, maxTouchPoints: 5 }, 'Add to Home Screen'],
])('Safari on %s is warned of the seven days, and shown how to install', async ([, browser, step]) => {
  const user = await openIn(browser);
  const panel = within(await openSyncPanel(user));
  expect(panel.getByRole('note')).toHaveTextContent('seven days');
  await user.click(panel.getByRole('button', { name: 'Install the app' }));
  await vi.waitFor(() => expect(document.body).toHaveTextContent(step), 20_000);
});

test.for([
  ['the installed app', { ...safari, standalone: true }],
  ['another browser', { vendor: 'Google Inc.' }],
])('%s is not warned', async ([, browser]) => {
  expect(await openSyncPanel(await openIn(browser))).not.toHaveTextContent('seven days');
});

test('Safari is also warned when a change is left on the device', async () => {
  await openIn(safari);
  intercept('/*', () => HttpResponse.error());
  await sendMessage('Hello');
  await vi.waitFor(() => expect(useNotes.getState()[0]?.text).toContain('seven days'), 20_000);
});
