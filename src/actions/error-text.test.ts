import { expect, test } from 'vitest';
import { errorText } from './error-text';

test('a full store asks for space, and warns against clearing the browser’s data', () => {
  expect(errorText(new DOMException('', 'QuotaExceededError'))).toMatch(/Free some space.*Do not clear/);
});

test.for(['UnknownError', 'NotReadableError', 'AbortError'])(
  '%s is named, and not blamed on space',
  (name) => {
    const text = errorText(new DOMException('', name));
    expect(text).toContain(`The browser could not do this (${name})`);
    expect(text).not.toContain('space');
  },
);
