import { Drawer as ChakraDrawer, IconButton, Portal } from '@chakra-ui/react';
import { X } from 'lucide-react';
import { type ReactNode, use, useRef, useState } from 'react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { Contained } from './contained';
import { isRestoring } from './kept-state';
import { lockSlot } from './lock-slot';
import { TabContext } from './tab';

interface Props {
  title: ReactNode;
  side?: 'start' | 'end';
  width?: string;
  onClose: () => void;
  children: ReactNode;
}

/** Dismissing a toast is not a click outside the drawer. */
const toasts = [() => document.querySelector('[data-toasts]')];

const firstField = 'input:not([readonly], :disabled, [type=radio]:not(:checked)), textarea';

/** Escape within an element marked `data-takes-escape` is that element's to handle, and leaves the drawer open. */
function yieldEscape(event: KeyboardEvent) {
  if (event.target instanceof Element && event.target.closest('[data-takes-escape]')) event.preventDefault();
}

/** Open for as long as it is mounted. */
export function Drawer({ title, side = 'end', width = '30rem', onClose, children }: Props) {
  const t = useText(common);
  const content = useRef<HTMLDivElement>(null);
  const path = use(TabContext)?.path;
  // In a form that comes back after a lock, a key too many after the PIN would replace a text, and Enter would submit.
  const [isRestored] = useState(() => isRestoring(path));
  const fieldToFocus = () => (isRestored ? null : content.current?.querySelector<HTMLElement>(firstField));
  return (
    <ChakraDrawer.Root
      open
      persistentElements={toasts}
      onOpenChange={onClose}
      onEscapeKeyDown={yieldEscape}
      initialFocusEl={() => fieldToFocus() ?? content.current}
    >
      <Portal>
        <ChakraDrawer.Backdrop />
        <ChakraDrawer.Positioner justifyContent={side}>
          <ChakraDrawer.Content
            ref={content}
            maxW={width}
            css={{ '--slide-from': side === 'end' ? '2rem' : '-2rem' }}
          >
            <ChakraDrawer.Header>
              <ChakraDrawer.Title>{title}</ChakraDrawer.Title>
              {lockSlot.Buttons && <lockSlot.Buttons inDrawer />}
              <IconButton variant="ghost" aria-label={t('close')} onClick={onClose}>
                <X />
              </IconButton>
            </ChakraDrawer.Header>
            <Contained>{children}</Contained>
          </ChakraDrawer.Content>
        </ChakraDrawer.Positioner>
      </Portal>
    </ChakraDrawer.Root>
  );
}
