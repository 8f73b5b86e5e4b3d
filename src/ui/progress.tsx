import { Box, Stack } from '@chakra-ui/react';
import { Muted } from './text';

/** A bar with its words. Without `share`, a number from 0 to 1, it only shows that work goes on. */
export function Progress({ label, share }: { label: string; share?: number | undefined }) {
  const percent = share === undefined ? undefined : Math.round(share * 100);
  return (
    <Stack gap="1.5">
      <Muted>{label}</Muted>
      <Box
        role="progressbar"
        aria-label={label}
        aria-valuenow={percent}
        h="1.5"
        borderRadius="full"
        bg="bg.muted"
      >
        <Box
          h="full"
          borderRadius="full"
          bg="primary"
          transition="width 300ms"
          animation={percent === undefined ? 'pulse 1.4s infinite' : undefined}
          style={{ width: `${percent ?? 4}%` }}
        />
      </Box>
    </Stack>
  );
}
