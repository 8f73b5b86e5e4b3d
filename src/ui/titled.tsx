import { Flex, Stack, type StackProps } from '@chakra-ui/react';
import { type ComponentType, type ReactNode, useId } from 'react';

export interface TitledProps {
  title: string;
  /** Stands at the end of the title's line. */
  action?: ReactNode;
  children: ReactNode;
}

interface Props extends TitledProps, Omit<StackProps, 'title' | 'children'> {
  Heading: ComponentType<{ id: string; children: string }>;
}

/**
 * A part of a page that its heading names, for a screen reader too.
 * @example <Titled as="section" Heading={H3} title="Columns" action={<Button>Add</Button>}>…</Titled>
 */
export function Titled({ Heading, title, action, children, ...frame }: Props) {
  const id = useId();
  return (
    <Stack aria-labelledby={id} {...frame}>
      <Flex align="center" justify="space-between" wrap="wrap" gap="2" breakAfter="avoid">
        <Heading id={id}>{title}</Heading>
        {action}
      </Flex>
      {children}
    </Stack>
  );
}
