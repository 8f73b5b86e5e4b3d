import { useFormState } from 'react-hook-form';
import { ActionProgress } from '@/actions/action-progress';
import type { RequestProgress } from '@/api/transport';
import { FormError } from '@/ui/field';
import { useIsSlow } from '@/ui/use-is-slow';

/** Above a form's buttons: how its wait for the server is going, or what went wrong. */
export function FormStatus({ progress }: { progress: RequestProgress | undefined }) {
  const { errors } = useFormState();
  const isSlow = useIsSlow(Boolean(progress));
  return progress && isSlow ? (
    <ActionProgress {...progress} />
  ) : (
    <FormError>{errors.root?.message}</FormError>
  );
}
