import { render } from '@testing-library/react';
import { useLayoutEffect } from 'react';
import { expect, test } from 'vitest';
import { Unhurried } from './unhurried';

test('a part follows its page in a later commit, unless what it names has changed', () => {
  const seenWithPage = [];
  function Page({ row, name }) {
    useLayoutEffect(() => void seenWithPage.push(document.body.textContent));
    return <Unhurried unless={[row]}>{`${row} ${name}`}</Unhurried>;
  }
  const { rerender, container } = render(<Page row="1" name="…" />);

  rerender(<Page row="1" name="Kim" />);
  expect(container).toHaveTextContent('1 Kim');
  rerender(<Page row="2" name="Lee" />);
  expect(seenWithPage).toEqual(['1 …', '1 …', '2 Lee']);
});
