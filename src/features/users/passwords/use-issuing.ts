import { useInsertionEffect, useRef, useState } from 'react';
import { readablePassword } from '#contract/passwords';
import { type User, userApi } from '#contract/users';
import { type ActionOptions, createAction } from '@/actions/action';
import { errorText } from '@/actions/error-text';
import { call } from '@/api/client';
import { type ApiError, Cancelled } from '@/api/errors';
import { useMe, useSession } from '@/session/session';
import { recheckAccount } from '@/sync/lifecycle';
import { isRefusal } from '@/sync/queries';
import { useKeep, useRestored } from '@/ui/kept-state';
import { messages } from '../messages';
import { sheetMessages } from './messages';

export type Person = Pick<User, 'id' | 'username' | 'nickname'> &
  Partial<Pick<User, 'deptId' | 'deptName' | 'status' | 'passwordState'>>;

export interface Slip extends Person {
  password: string;
  /** The server never answered, so it may or may not have this password. */
  isUnconfirmed?: boolean;
}

/** Bounds what is lost if the tab closes before the sheet is printed. */
export const slipsOnSheet = 1000;

/** How long Stop waits for the password under way, which would otherwise be set and never seen. */
const stopGraceMs = 1500;

interface Sheet {
  slips: Slip[];
  failures: string[];
  interruption?: string;
}

interface Standing {
  waiting: readonly Person[];
  sheet: Sheet | undefined;
  unsettled?: string | undefined;
}

const { t } = sheetMessages;

const shortestPassword = () => useSession.getState().me.passwordMinLength ?? 0;

/**
 * Sets a fresh password for each person in turn. The passwords are made here and live only in this
 * state, which a lock stores encrypted: the server keeps their hashes, and no answer, receipt or outbox entry ever
 * holds one.
 */
export function useIssuing(people: readonly Person[]) {
  const { userId } = useMe();
  const kept = useRestored<Standing>('slips');
  const [waiting, setWaiting] = useState(kept?.waiting ?? people);
  const [sheet, setSheet] = useState(kept?.sheet);
  const [progress, setProgress] = useState<{ done: number; total: number }>();
  const [action] = useState(createAction);
  const stopping = useRef<ReturnType<typeof setTimeout>>(undefined);
  /** The next sheet repeats a request that got no answer, so that its late arrival can replace no newer password. */
  const unsettled = useRef(kept?.unsettled);
  /** While passwords are being set: the sheet as it would be if that were cut off now. */
  const soFar = useRef<() => Standing>(undefined);
  useKeep('slips', (): Standing => ({
    ...(soFar.current?.() ?? { waiting, sheet }),
    unsettled: unsettled.current,
  }));

  /** Resolves with the password that was set. */
  async function setPassword(person: Person, options: ActionOptions): Promise<string> {
    const password = (unsettled.current ??= readablePassword(shortestPassword()));
    try {
      // A colleague may be working through the same people, or the user may have chosen their own by now.
      const body = { password, replaces: person.passwordState };
      await call(userApi.resetPassword, { params: { id: person.id }, body }, options);
      unsettled.current = undefined;
      return password;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      unsettled.current = undefined;
      // The shortest password may have been raised a moment ago, or while no live connection could tell.
      if ((error as ApiError).fields.password) await recheckAccount();
      if (password.length >= shortestPassword()) throw error;
      return setPassword(person, options);
    }
  }

  function interrupted({ slips, failures }: Sheet, person: Person, reason: string): Sheet {
    // If the request did arrive, this is the only place that knows their password.
    const password = unsettled.current;
    return {
      slips: [...slips, ...(password ? [{ ...person, password, isUnconfirmed: true }] : [])],
      failures,
      interruption: t('interrupted', { name: person.nickname, reason }),
    };
  }

  async function issue(options: ActionOptions) {
    const batch = waiting.slice(0, slipsOnSheet);
    const next: Sheet = { slips: [], failures: [] };
    const fail = ({ nickname: name }: Person, reason: string) =>
      next.failures.push(t('failure', { name, reason }));
    let done = 0;
    setSheet(undefined);

    for (const person of batch) {
      if (stopping.current) break;
      soFar.current = () => ({
        waiting: waiting.slice(done),
        sheet: interrupted(next, person, t('stopped')),
      });
      setProgress({ done, total: batch.length });
      try {
        // That would sign the issuer out, with the sheet unseen.
        if (person.id === userId) fail(person, messages.t('yourself'));
        else next.slips.push({ ...person, password: await setPassword(person, options) });
      } catch (error) {
        if (!isRefusal(error)) {
          const reason = error instanceof Cancelled ? t('stopped') : errorText(error);
          Object.assign(next, interrupted(next, person, reason));
          break;
        }
        fail(person, errorText(error));
      }
      done++;
    }
    soFar.current = undefined;
    clearTimeout(stopping.current);
    stopping.current = undefined;
    setWaiting(waiting.slice(done));
    setSheet(next);
    setProgress(undefined);
  }

  function stop() {
    stopping.current ??= setTimeout(action.cancel, stopGraceMs);
  }

  // Nobody would see further passwords. This is the one kind of effect that stays in force while its tab is hidden.
  useInsertionEffect(
    () => () => void (stopping.current ??= setTimeout(action.cancel, stopGraceMs)),
    [action],
  );

  return { waiting, sheet, progress, issue: () => void action.run(issue), stop };
}
