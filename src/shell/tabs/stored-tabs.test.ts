import { expect, test } from 'vitest';
import { credentials } from '@/api/client';
import { restoreTabs, storeTabs } from './stored-tabs';

const become = (signInId) => credentials.signIn.setState({ signInId });

test('tabs that are put back at an unlock stay, and go when their session ends', () => {
  become('kim');
  storeTabs([{ path: '/chat', search: {}, mount: 0 }]);
  const stored = sessionStorage.getItem('tabs');
  become(null);
  expect(sessionStorage.getItem('tabs')).toBeNull();

  sessionStorage.setItem('tabs', stored);
  become('kim');
  expect(restoreTabs()).toMatchObject([{ path: '/chat' }]);
});
