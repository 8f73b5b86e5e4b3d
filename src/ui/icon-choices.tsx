import { chakra, Flex } from '@chakra-ui/react';
import { type ReactNode, useId } from 'react';
import { say } from '#contract/language';
import { useLanguage } from '@/i18n/messages';
import { menuIconChoices } from './menu-icon-choices';
import { Tile } from './tile';

interface Props {
  label: string;
  /** Given if no icon need be chosen: the name of that choice, whose value is empty. */
  none?: string;
  value: string;
  onChange: (icon: string) => void;
}

/** The icons that a menu can have, as radio buttons. */
export function IconChoices({ label, none, value, onChange }: Props) {
  const group = useId();
  const language = useLanguage();
  const tile = (icon: string, title: string, face: ReactNode) => (
    <Tile key={icon}>
      <input
        type="radio"
        name={group}
        aria-label={title}
        title={title}
        checked={value === icon}
        onChange={() => onChange(icon)}
      />
      {face}
    </Tile>
  );
  return (
    <chakra.fieldset minW="0">
      <chakra.legend mb="1.5" fontWeight="medium">
        {label}
      </chakra.legend>
      <Flex wrap="wrap" gap="1">
        {none && tile('', none, none)}
        {menuIconChoices.map(({ name, Icon, en, zh }) => tile(name, say({ en, zh }, language), <Icon />))}
      </Flex>
    </chakra.fieldset>
  );
}
