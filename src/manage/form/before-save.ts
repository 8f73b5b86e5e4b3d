import { createContext, use, useEffect, useEffectEvent } from 'react';
import type { ActionOptions } from '@/actions/action';

/** Resolves with false, having said why, if the form is not to be saved. */
export type SaveStep = (options: ActionOptions) => boolean | Promise<boolean>;

export const SaveSteps = createContext<Set<SaveStep> | null>(null);

/** Lets a control finish what it has not yet handed to its form, such as an upload, before the form is saved. */
export function useBeforeSave(step: SaveStep) {
  const steps = use(SaveSteps);
  const run = useEffectEvent(step);
  useEffect(() => {
    const latest: SaveStep = (options) => run(options);
    steps?.add(latest);
    return () => void steps?.delete(latest);
  }, [steps]);
}
