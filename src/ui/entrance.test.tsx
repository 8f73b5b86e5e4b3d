import { ChakraProvider } from '@chakra-ui/react';
import { fireEvent, render, screen } from '@testing-library/react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Entrance } from './entrance';
import { system } from './theme';

test('a double tap on the screen before presses nothing, and one on a key presses it twice', () => {
  const onPress = vi.fn();
  const { unmount } = render(
    <ChakraProvider value={system}>
      <Entrance title="Ana" subtitle="Enter your PIN.">
        <button onClick={onPress}>5</button>
      </Entrance>
    </ChakraProvider>,
  );
  onTestFinished(unmount);
  const key = screen.getByRole('button', { name: '5' });

  fireEvent.click(key, { detail: 2 });
  expect(onPress).not.toHaveBeenCalled();
  for (const detail of [1, 2]) fireEvent.click(key, { detail });
  expect(onPress).toHaveBeenCalledTimes(2);
});
