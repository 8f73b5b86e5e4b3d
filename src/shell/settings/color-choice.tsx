import { Flex } from '@chakra-ui/react';
import { Check, Pipette } from 'lucide-react';
import { useText } from '@/i18n/messages';
import { presetColors, setPreference, usePreferences } from '@/preferences/preferences';
import { panelMessages } from './panel-messages';
import { Legend, RadioLabel } from './picture-choice';

const swatch = { display: 'grid', placeItems: 'center', boxSize: 'control', borderRadius: 'full' };

export function ColorChoice() {
  const t = useText(panelMessages);
  const { themeColor } = usePreferences();
  const isCustom = !presetColors.some((color) => color === themeColor);
  return (
    <fieldset>
      <Legend>{t('themeColor')}</Legend>
      <Flex wrap="wrap" gap="2">
        {presetColors.map((color) => (
          <RadioLabel key={color} css={swatch} bg={color} color="white" title={t(color)}>
            <input
              type="radio"
              name="themeColor"
              aria-label={t(color)}
              checked={color === themeColor}
              onChange={() => setPreference('themeColor', color)}
            />
            {color === themeColor && <Check />}
          </RadioLabel>
        ))}
        <RadioLabel
          css={swatch}
          bg={isCustom ? 'primary.solid' : 'bg.muted'}
          color={isCustom ? 'white' : 'fg'}
          title={t('customColor')}
        >
          <input
            type="color"
            aria-label={t('customColor')}
            value={themeColor.toLowerCase()}
            onChange={({ target }) => setPreference('themeColor', target.value.toUpperCase())}
          />
          <Pipette />
        </RadioLabel>
      </Flex>
    </fieldset>
  );
}
