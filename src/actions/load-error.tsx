import { Button, Stack } from '@chakra-ui/react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { FormError } from '@/ui/field';
import { errorText } from './error-text';

/** Says why a part of a panel could not be read, and offers to try again. */
export function LoadError({ error, retry }: { error: unknown; retry: () => unknown }) {
  const t = useText(common);
  return (
    <Stack align="start">
      <FormError>{errorText(error)}</FormError>
      <Button onClick={() => void retry()}>{t('retry')}</Button>
    </Stack>
  );
}
