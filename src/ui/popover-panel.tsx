import { Popover, Portal, usePopover } from '@chakra-ui/react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';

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
  const popover = usePopover({
    ids: { trigger: triggerId },
    positioning: { placement: `bottom-${align}` },
    onOpenChange: ({ open }) => open || onClose(),
  });
  // One that starts open would not take the focus.
  const open = useEffectEvent(() => popover.setOpen(true));
  useEffect(() => open(), []);

  return (
    <Popover.RootProvider value={popover}>
      <Portal>
        <Popover.Positioner>
          <Popover.Content aria-label={label} w={width}>
            {children(() => popover.setOpen(false))}
          </Popover.Content>
        </Popover.Positioner>
      </Portal>
    </Popover.RootProvider>
  );
}
