import { Popover as ChakraPopover, Portal } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';

interface Props {
  label: string;
  width: string;
  align?: 'start' | 'end';
  trigger: ReactElement;
  children: (close: () => void) => ReactNode;
}

/** Its content exists only while it is open, so that a hidden tab cannot bring it back half closed. */
export function Popover({ label, width, align = 'start', trigger, children }: Props) {
  return (
    <ChakraPopover.Root positioning={{ placement: `bottom-${align}` }}>
      <ChakraPopover.Trigger asChild>{trigger}</ChakraPopover.Trigger>
      <ChakraPopover.Context>
        {({ open, setOpen }) =>
          open && (
            <Portal>
              <ChakraPopover.Positioner>
                <ChakraPopover.Content aria-label={label} w={width}>
                  {children(() => setOpen(false))}
                </ChakraPopover.Content>
              </ChakraPopover.Positioner>
            </Portal>
          )
        }
      </ChakraPopover.Context>
    </ChakraPopover.Root>
  );
}
