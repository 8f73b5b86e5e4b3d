import { useEffect, useState } from 'react';
import type { RequestProgress } from '@/api/transport';
import { useText } from '@/i18n/messages';
import { Progress } from '@/ui/progress';
import { actionMessages } from './action-text';

/** A quicker answer shows no bar, which would only flash. */
export const showAfterMs = 400;

export function ProgressOf({ step, share }: RequestProgress) {
  const t = useText(actionMessages);
  return <Progress label={t(step)} share={share} />;
}

/** How a form's calls are going. Mount it when the first one begins. */
export function ActionProgress(progress: RequestProgress) {
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), showAfterMs);
    return () => clearTimeout(timer);
  }, []);
  return <div role="status">{isDue && <ProgressOf {...progress} />}</div>;
}
