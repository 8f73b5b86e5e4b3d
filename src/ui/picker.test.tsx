import { ChakraProvider } from '@chakra-ui/react';
import { render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { useState } from 'react';
import { expect, test } from 'vitest';
import { Picker } from './picker';
import { system } from './theme';

const options = ['North', 'South'].map((label) => ({ value: label.toLowerCase(), label }));
const search = (typed) => (option) => option.label.includes(typed);

function Form() {
  const [value, setValue] = useState('north');
  return (
    <ChakraProvider value={system}>
      <Picker {...{ options, search, value }} onChange={setValue} onClear={() => setValue(null)} />
      <output>{value ?? 'nothing'}</output>
    </ChakraProvider>
  );
}

test('a choice is taken back by its button or by deleting its text, and can be made again', async () => {
  render(<Form />);
  const [box, value] = [screen.getByRole('combobox'), document.querySelector('output')];
  await userEvent.click(screen.getByRole('button', { name: 'Clear North' }));
  await expect.poll(() => [value.textContent, box.value]).toEqual(['nothing', '']);
  expect(box).toHaveFocus();

  await userEvent.click(box);
  await userEvent.click(await screen.findByRole('option', { name: 'North' }));
  await expect.poll(() => [value.textContent, box.value]).toEqual(['north', 'North']);

  await userEvent.clear(box);
  await userEvent.type(box, 'So');
  await expect.poll(() => [value.textContent, box.value]).toEqual(['nothing', 'So']);
});
