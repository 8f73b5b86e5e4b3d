import { chakra, Flex, type FlexProps } from '@chakra-ui/react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';

export function Brand({ compact, ...props }: FlexProps & { compact?: boolean }) {
  const t = useText(common);
  return (
    <Flex align="center" gap="2.5" fontSize="lg" fontWeight="semibold" whiteSpace="nowrap" {...props}>
      <chakra.img src="./icon.svg" alt={compact ? t('brand') : ''} boxSize="7" />
      {!compact && t('brand')}
    </Flex>
  );
}
