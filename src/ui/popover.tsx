import { cloneElement, type HTMLAttributes, type ReactElement } from 'react';
import { onDemand } from './on-demand';
import type { PanelProps } from './popover-panel';
import { usePopup } from './use-popup';

const Panel = onDemand(async () => (await import('./popover-panel')).PopoverPanel);

interface Props extends Omit<PanelProps, 'triggerId' | 'onClose'> {
  trigger: ReactElement<HTMLAttributes<HTMLElement>>;
}

/** Closed, it is only its button. */
export function Popover({ trigger, ...panel }: Props) {
  const { id, isOpen, open, close } = usePopup();
  return (
    <>
      {cloneElement(trigger, {
        id,
        'aria-haspopup': 'dialog',
        'aria-expanded': isOpen,
        onClick: isOpen ? close : open,
      })}
      {isOpen && <Panel {...panel} triggerId={id} onClose={close} />}
    </>
  );
}
