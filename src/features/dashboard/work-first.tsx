import { Box, Stack } from '@chakra-ui/react';
import { type ReactNode, Suspense, useCallback, useState } from 'react';
import { MyWork } from '@/features/records/queries';
import { useRecordTypes } from '@/records/known-types';
import { Contained } from '@/ui/contained';
import { Skeleton } from '@/ui/placeholder';
import { useIsSlow } from '@/ui/use-is-slow';

/** A long first download must not keep the rest of Home away. */
const longestWaitMs = 4000;

/**
 * The user's work, and then the rest of Home. Nobody knows the work's height until the device has its lists, so the
 * rest loads unseen until then, and is not pushed down under a finger.
 */
export function WorkFirst({ children }: { children: ReactNode }) {
  const hasWork = useRecordTypes().length > 0;
  const [isPlaced, setPlaced] = useState(!hasWork);
  const onDrawn = useCallback(() => setPlaced(true), []);
  const isOverdue = useIsSlow(!isPlaced, longestWaitMs);
  const isWaiting = !isPlaced && !isOverdue;
  return (
    <>
      {hasWork && (
        <Contained>
          <Suspense>
            <MyWork onDrawn={onDrawn} />
          </Suspense>
        </Contained>
      )}
      <Box position="relative">
        {isWaiting && (
          <Box position="absolute" insetX="0">
            <Skeleton rows={4} />
          </Box>
        )}
        <Stack gap="3" style={isWaiting ? { visibility: 'hidden' } : undefined}>
          {children}
        </Stack>
      </Box>
    </>
  );
}
