import { useRef, useState } from 'react';
import { readablePassword } from '#contract/passwords';
import { type User, userApi } from '#contract/users';
import { call } from '@/api/client';
import { ApiError, isTransient } from '@/api/errors';
import { errorText } from '@/session/error-text';
import { useMe } from '@/session/session';
import { messages } from '../messages';
import { sheetMessages } from './messages';

export type Person = Pick<User, 'id' | 'username' | 'nickname'>;
export type Slip = Person & { password: string };

/** Bounds what is lost if the tab closes before the sheet is printed. */
export const slipsOnSheet = 1000;

interface Sheet {
  slips: Slip[];
  failures: string[];
  interruption?: string;
}

const { t } = sheetMessages;

/**
 * Sets a fresh password for each person in turn. The passwords are made here and live only in this
 * state: the server keeps their hashes, and no answer, receipt or outbox entry ever holds one.
 */
export function useIssuing(people: readonly Person[]) {
  const { userId, passwordMinLength } = useMe();
  const [waiting, setWaiting] = useState(people);
  const [sheet, setSheet] = useState<Sheet>();
  const [progress, setProgress] = useState<{ done: number; total: number }>();
  const stopping = useRef(false);

  async function issue() {
    const batch = waiting.slice(0, slipsOnSheet);
    const next: Sheet = { slips: [], failures: [] };
    const fail = ({ nickname: name }: Person, reason: string) =>
      next.failures.push(t('failure', { name, reason }));
    let done = 0;
    stopping.current = false;
    setSheet(undefined);

    for (const person of batch) {
      if (stopping.current) break;
      setProgress({ done, total: batch.length });
      const password = readablePassword(passwordMinLength);
      try {
        // That would sign the issuer out, with the sheet unseen.
        if (person.id === userId) fail(person, messages.t('yourself'));
        else {
          await call(userApi.resetPassword, { params: { id: person.id }, body: { password } });
          next.slips.push({ ...person, password });
        }
      } catch (error) {
        if (isTransient(error) || !(error instanceof ApiError)) {
          next.interruption = t('interrupted', { name: person.nickname, reason: errorText(error) });
          break;
        }
        fail(person, errorText(error));
      }
      done++;
    }
    setWaiting(waiting.slice(done));
    setSheet(next);
    setProgress(undefined);
  }

  return { waiting, sheet, progress, issue: () => void issue(), stop: () => void (stopping.current = true) };
}
