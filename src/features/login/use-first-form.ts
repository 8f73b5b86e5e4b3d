import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';

const inputOf = (form: HTMLFormElement, name: string) =>
  form.elements.namedItem(name) as HTMLInputElement | null;

/** Puts `form` in the place of the one that came with the page, with its texts, its focus and its caret. */
function takeFirstForm(form: HTMLFormElement) {
  const first = document.querySelector<HTMLFormElement>('#first-form form');
  if (!first) return undefined;
  // public/first-form.js marks the button as busy once the form is submitted. A press that has only begun counts
  // too: it would end on another button, and so be no click.
  const isSubmitted = first.querySelector('button:is([aria-busy=true], :active)') !== null;
  first.closest('#first-form')?.remove();

  function move(name: string) {
    const [from, to] = [first && inputOf(first, name), inputOf(form, name)];
    if (!from || !to) return '';
    to.value = from.value;
    to.setSelectionRange(from.selectionStart, from.selectionEnd);
    return from.value;
  }
  const values = { username: move('username'), password: move('password') };
  (
    inputOf(form, first.dataset.focused ?? 'username') ?? form.querySelector<HTMLElement>('[type=submit]')
  )?.focus();
  return { values, isSubmitted };
}

/**
 * Has the form with these `props` take over from the one that came with the page. If that was submitted, this one is
 * too, as soon as `maySubmit`; until then it `isDue`.
 */
export function useFirstForm(
  maySubmit: boolean,
  onValues: (values: { username: string; password: string }) => void,
) {
  const ref = useRef<HTMLFormElement>(null);
  const [wasSubmitted, setWasSubmitted] = useState(false);
  const takeOver = useEffectEvent(() => {
    const taken = ref.current && takeFirstForm(ref.current);
    if (!taken) return;
    onValues(taken.values);
    setWasSubmitted(taken.isSubmitted);
  });
  // Before the frame that shows this form, so that no key falls between the two.
  useLayoutEffect(() => takeOver(), []);

  useEffect(() => {
    if (wasSubmitted && maySubmit) ref.current?.requestSubmit();
  }, [wasSubmitted, maySubmit]);

  // Whoever types on, or submits by hand, has replaced what was waiting.
  const callOff = () => setWasSubmitted(false);
  return { props: { ref, onInput: callOff, onSubmitCapture: callOff }, isDue: wasSubmitted };
}
