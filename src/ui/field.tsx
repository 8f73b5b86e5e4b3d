import { chakra, Field as ChakraField } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { unspoken } from './unspoken';

export interface FieldProps {
  label: string;
  required?: boolean | undefined;
  hint?: ReactNode;
  error?: string | undefined;
}

/** Drawn by CSS and given no spoken text, since the control itself says that it is required. */
export const requiredMark = { _after: { ...unspoken(' *'), color: 'fg.muted' } };

/** A label, one control, and below it the error or else the hint. */
export function Field({ label, required, hint, error, children }: FieldProps & { children: ReactNode }) {
  return (
    <ChakraField.Root required={required} invalid={Boolean(error)}>
      <ChakraField.Label css={required ? requiredMark : undefined}>{label}</ChakraField.Label>
      {children}
      {hint && !error && <ChakraField.HelperText>{hint}</ChakraField.HelperText>}
      <ChakraField.ErrorText>{error}</ChakraField.ErrorText>
    </ChakraField.Root>
  );
}

/** What went wrong with a form as a whole. */
export function FormError({ children }: { children: ReactNode }) {
  if (!children) return null;
  return (
    <chakra.p
      role="alert"
      px="3"
      py="2"
      borderRadius="md"
      bg="danger.subtle"
      color="danger.fg"
      overflowWrap="anywhere"
    >
      {children}
    </chakra.p>
  );
}
