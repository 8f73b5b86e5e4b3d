import { Box } from '@chakra-ui/react';
import { Check, type LucideIcon } from 'lucide-react';
import { cloneElement, type HTMLAttributes, type ReactElement, type ReactNode, useId, useState } from 'react';
import type { MenuListProps } from './menu-list';
import { useMenuParts } from './menu-parts';
import { onDemand } from './on-demand';
import { Muted } from './text';
import { usePopup } from './use-popup';

export const MenuList = onDemand(async () => (await import('./menu-list')).MenuList);

interface MenuProps extends Pick<MenuListProps, 'align' | 'children'> {
  trigger: ReactElement<HTMLAttributes<HTMLElement>>;
}

/** Closed, it is only its button: a list has one in every row. */
export function Menu({ trigger, ...list }: MenuProps): ReactNode {
  const { id, isOpen, open, close } = usePopup();
  const [startAt, setStartAt] = useState<MenuListProps['startAt']>();
  function openAt(item: typeof startAt) {
    setStartAt(item);
    open();
  }
  return (
    <>
      {cloneElement(trigger, {
        id,
        'aria-haspopup': 'menu',
        'aria-expanded': isOpen,
        // A click that counts no presses came from Enter or Space.
        onClick: ({ detail }) => (isOpen ? close() : openAt(detail === 0 ? 'first' : undefined)),
        onKeyDown(event) {
          if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
          event.preventDefault();
          openAt(event.key === 'ArrowDown' ? 'first' : 'last');
        },
      })}
      {isOpen && <MenuList {...list} startAt={startAt} triggerId={id} onClose={close} />}
    </>
  );
}

interface ItemProps {
  icon?: LucideIcon;
  label: string;
  danger?: boolean;
  /** A string also says why. */
  disabled?: boolean | string;
  onSelect: () => void;
}

export function MenuItem({ icon: ItemIcon, label, danger, disabled, onSelect }: ItemProps) {
  const Parts = useMenuParts();
  return (
    <Parts.Item
      value={useId()}
      disabled={Boolean(disabled)}
      color={danger ? 'danger.fg' : undefined}
      onClick={disabled ? undefined : onSelect}
    >
      {ItemIcon && <ItemIcon />}
      <Box py="1">
        {label}
        {typeof disabled === 'string' && <Muted fontSize="xs">{disabled}</Muted>}
      </Box>
    </Parts.Item>
  );
}

export function MenuSeparator() {
  const Parts = useMenuParts();
  return <Parts.Separator />;
}

const Ticked = ({ label, ticked }: { label: string; ticked: boolean }) => (
  <>
    <Box flex="1">{label}</Box>
    {ticked && <Check />}
  </>
);

interface ChoiceProps<Value> {
  label?: string;
  options: readonly { value: Value; label: string }[];
  value: Value;
  onChange: (value: Value) => void;
}

/** One of several. */
export function MenuChoice<Value extends string>({ label, options, value, onChange }: ChoiceProps<Value>) {
  const Parts = useMenuParts();
  // A menu's items need values that are unique in the whole menu, and not empty.
  const prefix = useId();
  return (
    <Parts.RadioItemGroup
      value={prefix + value}
      onValueChange={(chosen) => onChange(chosen.value.slice(prefix.length) as Value)}
    >
      {label && <Parts.ItemGroupLabel>{label}</Parts.ItemGroupLabel>}
      {options.map((option) => (
        <Parts.RadioItem key={option.value} value={prefix + option.value}>
          <Ticked label={option.label} ticked={option.value === value} />
        </Parts.RadioItem>
      ))}
    </Parts.RadioItemGroup>
  );
}

export function MenuToggle(props: { label: string; checked: boolean; onChange: (checked: boolean) => void }) {
  const Parts = useMenuParts();
  return (
    <Parts.CheckboxItem
      value={useId()}
      closeOnSelect={false}
      checked={props.checked}
      onCheckedChange={props.onChange}
    >
      <Ticked label={props.label} ticked={props.checked} />
    </Parts.CheckboxItem>
  );
}
