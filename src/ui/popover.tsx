import { cloneElement, type HTMLAttributes, type ReactElement, useId, useState } from 'react';
import { onDemand } from './on-demand';
import type { PanelProps } from './popover-panel';

const Panel = onDemand(async () => (await import('./popover-panel')).PopoverPanel);

interface Props extends Omit<PanelProps, 'triggerId' | 'onClose'> {
  trigger: ReactElement<HTMLAttributes<HTMLElement>>;
}

/** Closed, it is only its button. */
export function Popover({ trigger, ...panel }: Props) {
  const id = useId();
  const [open, setOpen] = useState(false);
  return (
    <>
      {cloneElement(trigger, {
        id,
        'aria-haspopup': 'dialog',
        'aria-expanded': open,
        onClick: () => setOpen(!open),
      })}
      {open && <Panel {...panel} triggerId={id} onClose={() => setOpen(false)} />}
    </>
  );
}
