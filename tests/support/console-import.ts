import { File } from 'node:buffer';
import { fireEvent, screen, waitFor } from '@testing-library/react';
import type { UserEvent as User } from '@testing-library/user-event';
import { expect, onTestFinished } from 'vitest';
import { drawer } from './console';

type Dialog = Awaited<ReturnType<typeof drawer>>;

/** jsdom's own files and forms do not reach the server intact, so Node's stand in for the running test. */
export async function takeNodeFiles() {
  const { constructor: FormData } = await new Response(new URLSearchParams().toString(), {
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
  }).formData();
  const before = { File: globalThis.File, FormData: globalThis.FormData };
  Object.assign(globalThis, { File, FormData });
  onTestFinished(() => void Object.assign(globalThis, before));
}

export async function openImport(user: User) {
  await takeNodeFiles();
  await user.click(await screen.findByRole('button', { name: 'Import' }));
  return drawer(/^Import /);
}

export function chooseCsv(dialog: Dialog, ...lines: string[]) {
  const files = [new File([lines.join('\n')], 'list.csv')];
  fireEvent.change(dialog.getByLabelText(/Drop /), { target: { files } });
}

/** Waits for a preview that is up to date, with these numbers of new, changed, unchanged and bad rows. */
export const expectPreview = (dialog: Dialog, ...counts: number[]) =>
  waitFor(() => {
    expect(dialog.getByText('Preview: nothing is saved yet')).toBeVisible();
    const tiles = [...dialog.getByLabelText('Rows to show').children];
    expect(tiles.map((tile) => tile.lastElementChild?.textContent)).toEqual(
      counts.map((n) => n.toLocaleString('en')),
    );
  });

export async function confirmImport(user: User, dialog: Dialog) {
  await user.click(await dialog.findByText(/^Import [\d,]+ rows?$/));
  await dialog.findByText('The import is finished');
}
