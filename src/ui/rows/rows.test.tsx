import { render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { loadEveryPart } from '../on-demand';
import { Rows } from './rows';

// jsdom lays nothing out, so no row is ever in view. Those that the keyboard needs must be there all the same.

const numbers = (count) => Array.from({ length: count }, (_, at) => String(at + 1));

function List({ keys, hasButton = (_key) => true }) {
  return (
    <Rows as="ul" keys={keys}>
      {(index, props) => (
        <li {...props}>{hasButton(keys[index]) ? <button>{keys[index]}</button> : keys[index]}</li>
      )}
    </Rows>
  );
}

const focused = () => document.activeElement.textContent;

test('a short list is drawn whole, and a long one says how long it is', async () => {
  await loadEveryPart();
  const short = render(<List keys={numbers(100)} />);
  expect(screen.getAllByRole('listitem')).toHaveLength(100);
  short.unmount();

  render(<List keys={numbers(2000)} />);
  const rows = screen.getAllByRole('listitem');
  expect(rows.length).toBeLessThan(20);
  expect(rows.at(-1)).toHaveAttribute('aria-posinset', '2000');
  expect(rows.at(-1)).toHaveAttribute('aria-setsize', '2000');
});

test('Tab reaches every row in turn, also one without a control', async () => {
  await loadEveryPart();
  const keys = numbers(120);
  render(<List keys={keys} hasButton={(key) => key % 10 === 0} />);
  const visited = [];
  while (visited.length < keys.length) visited.push(await userEvent.tab().then(focused));
  expect(visited).toEqual(keys);
});

test('the arrows, Home and End move the focus, which stays as the list grows and shrinks', async () => {
  await loadEveryPart();
  const { rerender } = render(<List keys={numbers(2000)} />);
  await userEvent.tab();
  for (const [keys, row] of [
    ['{End}', '2000'],
    ['{ArrowDown}', '2000'],
    ['{ArrowUp}{ArrowUp}{ArrowUp}', '1997'],
    ['{Shift>}{Tab}{/Shift}', '1996'],
  ]) {
    await userEvent.keyboard(keys);
    expect(focused()).toBe(row);
  }

  const button = document.activeElement;
  for (const keys of [['1', '1996'], numbers(3000)]) {
    rerender(<List keys={keys} />);
    expect(button).toHaveFocus();
  }
  await userEvent.keyboard('{Home}{ArrowDown}');
  expect(focused()).toBe('2');
});
