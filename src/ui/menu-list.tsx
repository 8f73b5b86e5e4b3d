import { Menu, Portal, useMenuContext } from '@chakra-ui/react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { MenuParts } from './menu-parts';

const parts = {
  Item: Menu.Item,
  ItemGroup: Menu.ItemGroup,
  ItemGroupLabel: Menu.ItemGroupLabel,
  RadioItemGroup: Menu.RadioItemGroup,
  RadioItem: Menu.RadioItem,
  CheckboxItem: Menu.CheckboxItem,
  Separator: Menu.Separator,
};

export interface MenuListProps {
  /** The element that it hangs from, is named after, and gives the focus back to. */
  triggerId: string;
  label?: string;
  align?: 'start' | 'end';
  /** The item to start on, for a menu that was opened by keyboard. */
  startAt?: 'first' | 'last' | undefined;
  onClose: () => void;
  children: ReactNode;
}

function Content({ startAt, children }: Pick<MenuListProps, 'startAt' | 'children'>) {
  const menu = useMenuContext();
  const start = useEffectEvent(() => {
    const content = document.getElementById(menu.getContentProps().id ?? '');
    const items = [
      ...(content?.querySelectorAll<HTMLElement>('[role^=menuitem]:not([data-disabled])') ?? []),
    ];
    const value = startAt && items.at(startAt === 'first' ? 0 : -1)?.dataset.value;
    if (value) menu.setHighlightedValue(value);
  });
  useEffect(() => start(), []);
  return (
    <Menu.Content>
      <MenuParts value={parts}>{children}</MenuParts>
    </Menu.Content>
  );
}

/** Open for as long as it is mounted, so that a hidden tab cannot bring it back half closed. */
export function MenuList({ triggerId, label, align = 'end', onClose, ...content }: MenuListProps) {
  // A drawer keeps the focus inside itself, and hides all else from screen readers.
  const [container] = useState(() => ({
    current: document.getElementById(triggerId)?.closest<HTMLElement>('[aria-modal=true]') ?? null,
  }));
  return (
    <Menu.Root
      defaultOpen
      aria-label={label}
      ids={{ trigger: triggerId }}
      positioning={{ placement: `bottom-${align}` }}
      onOpenChange={onClose}
    >
      <Portal container={container}>
        <Menu.Positioner>
          <Content {...content} />
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}
