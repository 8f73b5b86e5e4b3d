import { Flex } from '@chakra-ui/react';
import { Check, Pipette } from 'lucide-react';
import { useText } from '@/i18n/messages';
import { useBrandName } from '@/preferences/brand';
import { presetColors, rereadPreferences, setPreference, usePreferences } from '@/preferences/preferences';
import { panelMessages } from './panel-messages';
import { Legend, RadioLabel } from './picture-choice';

const swatch = { display: 'grid', placeItems: 'center', boxSize: 'control', borderRadius: 'full' };

function Swatch({ color, name, onChoose }: { color: string; name: string; onChoose: () => void }) {
  const isChosen = usePreferences(({ themeColor }) => themeColor === color);
  return (
    <RadioLabel css={swatch} bg={color} color="white" title={name}>
      <input type="radio" name="themeColor" aria-label={name} checked={isChosen} onChange={onChoose} />
      {isChosen && <Check />}
    </RadioLabel>
  );
}

/** Stores no colour, so that this person follows a later change of the organisation's too. */
function followBrandColor() {
  localStorage.removeItem('themeColor');
  rereadPreferences();
}

export function ColorChoice() {
  const t = useText(panelMessages);
  const { themeColor, brand } = usePreferences();
  const brandName = useBrandName();
  const presets = presetColors.filter((color) => color !== brand.color);
  const isCustom = ![brand.color, ...presets].includes(themeColor);
  return (
    <fieldset>
      <Legend>{t('themeColor')}</Legend>
      <Flex wrap="wrap" gap="2">
        {brand.color && <Swatch color={brand.color} name={brandName} onChoose={followBrandColor} />}
        {presets.map((color) => (
          <Swatch
            key={color}
            color={color}
            name={t(color)}
            onChoose={() => setPreference('themeColor', color)}
          />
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
