import { chakra, Flex } from '@chakra-ui/react';

interface Props {
  name: string;
  logo: string;
  /** Only the logo. */
  compact?: boolean | undefined;
}

/** A logo and a name. `Brand` shows the console's own. */
export function BrandMark({ name, logo, compact }: Props) {
  return (
    <Flex align="center" gap="2.5" minW="0" fontSize="lg" fontWeight="semibold" title={name}>
      <chakra.img src={logo} alt={compact ? name : ''} boxSize="7" flexShrink="0" />
      {!compact && (
        <chakra.span lineClamp="2" lineHeight="1.15" overflowWrap="anywhere">
          {name}
        </chakra.span>
      )}
    </Flex>
  );
}
