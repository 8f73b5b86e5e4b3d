import type { ReactNode } from 'react';
import { create } from 'zustand';

export interface Question<Value extends string = string> {
  title: string;
  body: ReactNode;
  /** The label of the way out, if not "Cancel". */
  dismiss?: string;
  /** The last is the main one. */
  answers: readonly { value: Value; label: string; danger?: boolean }[];
}

export interface Asked extends Question {
  settle: (value?: string) => void;
}

export const useQuestion = create<Asked | null>(() => null);

export const dismissQuestion = () => useQuestion.getState()?.settle();

/** Puts a question in a dialog. Resolves with the answer, or with nothing if it is dismissed. */
export function ask<const Value extends string>(question: Question<Value>) {
  dismissQuestion();
  return new Promise<Value | undefined>((resolve) => {
    function settle(value?: string) {
      useQuestion.setState(null, true);
      resolve(value as Value | undefined);
    }
    useQuestion.setState({ ...question, settle }, true);
  });
}

/** Shows a dialog whose one button cancels what the user is waiting for. Returns the function that closes it. */
export function showWait(wait: Pick<Question, 'title' | 'body'>, onCancel: () => void) {
  dismissQuestion();
  function close() {
    if (useQuestion.getState()?.settle === settle) useQuestion.setState(null, true);
  }
  function settle() {
    close();
    onCancel();
  }
  useQuestion.setState({ ...wait, answers: [], settle }, true);
  return close;
}
