import { Box, chakra, Flex, Stack } from '@chakra-ui/react';
import type { BrandIcons } from '#contract/brand';
import { type Brand as BrandValues, type IconFile, logoFile, logoUrl, nameIn } from '#contract/brand-basics';
import { useLanguage, useText } from '@/i18n/messages';
import { paletteOf, surfaces } from '@/preferences/palette';
import { BrandMark } from '@/ui/brand-mark';
import { Muted } from '@/ui/text';
import { messages } from './messages';

interface Props {
  brand: BrandValues & { color: string };
  /** A logo that is not saved yet. */
  icons: BrandIcons | null;
}

/** The brand on a light screen and on a dark one, and as the icon of the installed app. */
export function Preview({ brand, icons }: Props) {
  const t = useText(messages);
  const name = nameIn(brand, useLanguage());
  const drawn = (file: IconFile) => icons && `data:image/png;base64,${icons[file]}`;
  const logo = drawn(logoFile) ?? logoUrl(brand);
  const maskable = 'icon-maskable-512.png';
  const appIcon = drawn(maskable) ?? (brand.logo ? `./${maskable}?v=${brand.logo}` : logo);

  return (
    <Stack as="section" aria-label={t('preview')} gap="2">
      {(['light', 'dark'] as const).map((mode) => {
        const palette = paletteOf(brand.color, mode);
        const style = {
          background: surfaces[mode].page,
          color: surfaces[mode === 'dark' ? 'light' : 'dark'].page,
        };
        return (
          <Flex key={mode} align="center" gap="3" p="3" borderWidth="1px" borderRadius="md" style={style}>
            <Box flex="1" minW="0">
              <BrandMark name={name} logo={logo} />
            </Box>
            <span style={{ color: palette['--primary-text'] }}>{t('sampleLink')}</span>
            <chakra.span
              px="3"
              py="1.5"
              borderRadius="md"
              color="white"
              style={{ background: palette['--primary-solid'] }}
            >
              {t('sampleButton')}
            </chakra.span>
          </Flex>
        );
      })}
      <Flex align="center" gap="3" px="3">
        <chakra.img src={appIcon} alt="" boxSize="12" borderWidth="1px" borderRadius="full" />
        <Muted>{t('appIcon')}</Muted>
      </Flex>
    </Stack>
  );
}
