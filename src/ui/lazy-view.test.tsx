import { renderToString } from 'react-dom/server';
import { expect, test, vi } from 'vitest';
import { lazyView } from './lazy-view';

test('a view whose first load failed is loaded again, once, and then renders without suspending', async () => {
  const load = vi
    .fn()
    .mockRejectedValueOnce(new Error('Offline'))
    .mockResolvedValue(({ name }) => <p>{name}</p>);
  const View = lazyView(load);

  await expect(View.preload()).rejects.toThrow('Offline');
  await Promise.all([View.preload(), View.preload()]);

  // This throws if the view suspends.
  expect(renderToString(<View name="Kim" />)).toBe('<p>Kim</p>');
  expect(load).toHaveBeenCalledTimes(2);
});
