import { chakra, Flex } from '@chakra-ui/react';
import { type ReactNode, useId } from 'react';
import { Card } from '@/ui/text';

/** One titled part of a record's page. */
export function Panel({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}) {
  const id = useId();
  return (
    <Card role="group" aria-labelledby={id} display="flex" flexDirection="column" gap="3" minW="0">
      <Flex align="center" justify="space-between" wrap="wrap" gap="2" breakAfter="avoid">
        <chakra.h2 id={id} fontSize="lg" fontWeight="semibold" overflowWrap="anywhere">
          {title}
        </chakra.h2>
        {action}
      </Flex>
      {children}
    </Card>
  );
}
