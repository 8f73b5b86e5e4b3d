import type { RequestProgress } from '@/api/transport';
import { useText } from '@/i18n/messages';
import { Progress } from '@/ui/progress';
import { actionMessages } from './action-text';

/** How an action's calls are going. */
export function ActionProgress({ step, share }: RequestProgress) {
  const t = useText(actionMessages);
  return (
    <div role="status">
      <Progress label={t(step)} share={share} />
    </div>
  );
}
