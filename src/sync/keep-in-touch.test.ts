import { expect, test, vi } from 'vitest';
import { client, credentials } from '@/api/client';
import { useSession } from '@/session/session';
import { contact, identity } from '@/session/shared/browser';
import { keepInTouch } from './keep-in-touch';

test('a sign-in that ends during a contact brings no report to a server that keeps no devices', async () => {
  const call = vi.spyOn(client, 'call').mockRejectedValue(new Error('No such endpoint'));
  const { make } = { ...contact };
  const making = vi.spyOn(contact, 'make').mockImplementation((caller) => {
    vi.spyOn(credentials, 'current').mockReturnValue({ accessToken: 'token' });
    useSession.setState({ routesGenerated: true });
    return make(caller);
  });

  await keepInTouch()();

  expect(making).toHaveBeenCalled();
  expect(call).not.toHaveBeenCalled();
  expect(await identity.read()).toBeUndefined();
});
