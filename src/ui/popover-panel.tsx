import { Popover, Portal } from '@chakra-ui/react';
import type { ReactNode } from 'react';

export interface PanelProps {
  triggerId: string;
  label: string;
  width: string;
  align?: 'start' | 'end';
  onClose: () => void;
  children: (close: () => void) => ReactNode;
}

/** Open for as long as it is mounted, so that a hidden tab cannot bring it back half closed. */
export function PopoverPanel({ triggerId, label, width, align = 'start', onClose, children }: PanelProps) {
  return (
    <Popover.Root
      defaultOpen
      ids={{ trigger: triggerId }}
      positioning={{ placement: `bottom-${align}` }}
      onOpenChange={onClose}
    >
      <Portal>
        <Popover.Positioner>
          <Popover.Content aria-label={label} w={width}>
            <Popover.Context>{({ setOpen }) => children(() => setOpen(false))}</Popover.Context>
          </Popover.Content>
        </Popover.Positioner>
      </Portal>
    </Popover.Root>
  );
}
