import { Box, Menu as ChakraMenu, Portal } from '@chakra-ui/react';
import { Check, type LucideIcon } from 'lucide-react';
import { type ReactElement, type ReactNode, useId } from 'react';
import { Muted } from './text';

/** Exists only while its menu is open, so that a hidden tab cannot bring it back half closed. */
export function MenuList({ children }: { children: ReactNode }) {
  return (
    <ChakraMenu.Context>
      {({ open }) =>
        open && (
          <Portal>
            <ChakraMenu.Positioner>
              <ChakraMenu.Content>{children}</ChakraMenu.Content>
            </ChakraMenu.Positioner>
          </Portal>
        )
      }
    </ChakraMenu.Context>
  );
}

interface MenuProps {
  trigger: ReactElement;
  align?: 'start' | 'end';
  children: ReactNode;
}

export function Menu({ trigger, align = 'end', children }: MenuProps) {
  return (
    <ChakraMenu.Root positioning={{ placement: `bottom-${align}` }}>
      <ChakraMenu.Trigger asChild>{trigger}</ChakraMenu.Trigger>
      <MenuList>{children}</MenuList>
    </ChakraMenu.Root>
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
  return (
    <ChakraMenu.Item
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
    </ChakraMenu.Item>
  );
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
  // A menu's items need values that are unique in the whole menu, and not empty.
  const prefix = useId();
  return (
    <ChakraMenu.RadioItemGroup
      value={prefix + value}
      onValueChange={(chosen) => onChange(chosen.value.slice(prefix.length) as Value)}
    >
      {label && <ChakraMenu.ItemGroupLabel>{label}</ChakraMenu.ItemGroupLabel>}
      {options.map((option) => (
        <ChakraMenu.RadioItem key={option.value} value={prefix + option.value}>
          <Ticked label={option.label} ticked={option.value === value} />
        </ChakraMenu.RadioItem>
      ))}
    </ChakraMenu.RadioItemGroup>
  );
}

export function MenuToggle(props: { label: string; checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <ChakraMenu.CheckboxItem
      value={useId()}
      closeOnSelect={false}
      checked={props.checked}
      onCheckedChange={props.onChange}
    >
      <Ticked label={props.label} ticked={props.checked} />
    </ChakraMenu.CheckboxItem>
  );
}
