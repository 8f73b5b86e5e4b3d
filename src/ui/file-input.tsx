import type { ComponentProps } from 'react';

interface Props extends Omit<ComponentProps<'input'>, 'type' | 'onChange'> {
  onPick: (...files: [File, ...File[]]) => void;
}

/** Hands over what is chosen and forgets it, so that the same file can be chosen again. */
export function FileInput({ onPick, ...input }: Props) {
  return (
    <input
      {...input}
      type="file"
      onChange={({ target }) => {
        const [first, ...more] = target.files ?? [];
        target.value = '';
        if (first) onPick(first, ...more);
      }}
    />
  );
}
