import { chakra, Flex, type FlexProps } from '@chakra-ui/react';
import { useBrandName, useLogoUrl } from '@/preferences/brand';

interface Props extends FlexProps {
  compact?: boolean;
  /** In place of the console's own, for a preview. */
  shown?: { name: string; logo: string };
}

export function Brand({ compact, shown, ...props }: Props) {
  const own = { name: useBrandName(), logo: useLogoUrl() };
  const { name, logo } = shown ?? own;
  return (
    <Flex align="center" gap="2.5" minW="0" fontSize="lg" fontWeight="semibold" title={name} {...props}>
      <chakra.img src={logo} alt={compact ? name : ''} boxSize="7" flexShrink="0" />
      {!compact && (
        <chakra.span lineClamp="2" lineHeight="1.15" overflowWrap="anywhere">
          {name}
        </chakra.span>
      )}
    </Flex>
  );
}
