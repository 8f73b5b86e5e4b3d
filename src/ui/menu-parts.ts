import type { Menu } from '@chakra-ui/react';
import { createContext, use } from 'react';

type Parts = Pick<
  typeof Menu,
  'Item' | 'ItemGroup' | 'ItemGroupLabel' | 'RadioItemGroup' | 'RadioItem' | 'CheckboxItem' | 'Separator'
>;

/** An open menu hands its items Chakra's parts. Importing them would put all their code on the first screen. */
export const MenuParts = createContext<Parts | null>(null);

export function useMenuParts() {
  const parts = use(MenuParts);
  if (!parts) throw new Error('An item belongs inside a menu');
  return parts;
}
