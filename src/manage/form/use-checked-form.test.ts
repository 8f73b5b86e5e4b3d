import { act, renderHook } from '@testing-library/react';
import { afterEach, expect, test, vi } from 'vitest';
import * as z from 'zod/mini';
import { requiredText } from '#contract/fields';
import { problem } from '#contract/problem';
import { setPreference } from '@/preferences/preferences';
import { useCheckedForm } from './use-checked-form';

afterEach(() => setPreference('language', 'en'));

const schema = z
  .object({
    name: requiredText(5).check(z.regex(/^\S*$/, problem('noSpaces'))),
    pairs: z.array(z.object({ key: requiredText(3) })),
    place: z.optional(z.object({ lat: z.number().check(z.maximum(90)) })),
  })
  .check(z.refine(({ name }) => name !== 'whole', problem('mismatch')));

/** What reaches the form's handler, or else each message by its field. */
async function submitted(values) {
  const { result } = renderHook(() => useCheckedForm(schema, { name: 'Kim', pairs: [], ...values }));
  const [onValid, onInvalid] = [vi.fn(), vi.fn()];
  await act(() => result.current.form.handleSubmit(onValid, onInvalid)());
  const errors = Object.entries(onInvalid.mock.lastCall?.[0] ?? {});
  return (
    onValid.mock.lastCall?.[0] ?? Object.fromEntries(errors.map(([field, { message }]) => [field, message]))
  );
}

test('a good form is handed on as the schema cleans it', async () => {
  expect(await submitted({ name: ' Kim ' })).toEqual({ name: 'Kim', pairs: [] });
});

test.for([
  [{ name: undefined }, 'name', 'This is required', '此项为必填项'],
  [{ name: 'a b' }, 'name', 'Spaces are not allowed', '不能包含空格'],
  [{ pairs: [{ key: 'a' }, { key: 'long' }] }, 'pairs', 'Use at most 3 characters', '最多 3 个字符'],
  [{ place: { lat: 91 } }, 'place', 'Enter 90 or less', '不能大于 90'],
  [{ name: 'whole' }, 'root', 'The two passwords differ', '两次输入的密码不一致'],
])('%j is refused at %s, in either language', async ([values, field, english, chinese]) => {
  expect(await submitted(values)).toEqual({ [field]: english });
  setPreference('language', 'zh-cn');
  expect(await submitted(values)).toEqual({ [field]: chinese });
});
