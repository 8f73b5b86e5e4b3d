import { Button, Drawer as ChakraDrawer, Flex, Input } from '@chakra-ui/react';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { useBrandName } from '@/preferences/brand';
import {
  devices,
  layouts,
  resetPreferences,
  setPreference,
  sidebarSchemes,
  sizes,
  themes,
  usePreferences,
  watermarkLength,
} from '@/preferences/preferences';
import { useIsMobile, useIsPhone } from '@/preferences/screen';
import { Chip, Choices } from '@/ui/choices';
import { Drawer } from '@/ui/drawer';
import { Field } from '@/ui/field';
import { ColorChoice } from './color-choice';
import { panelMessages } from './panel-messages';
import { Legend, type Look, PictureChoice } from './picture-choice';

const Switch = (props: { label: string; on: boolean; onChange: (on: boolean) => void }) => (
  <Chip>
    <input type="checkbox" checked={props.on} onChange={({ target }) => props.onChange(target.checked)} />
    {props.label}
  </Chip>
);

function setSakura(on: boolean) {
  setPreference('showSakura', on);
  setPreference('sakuraEnabled', on);
}

/** Each choice applies at once. One that would change nothing on this screen is left out. */
export function SettingsPanel({ onClose }: { onClose: () => void }) {
  const t = useText(panelMessages);
  const word = useText(common);
  const brandName = useBrandName();
  const chosen = usePreferences();
  const [mobile, phone] = [useIsMobile(), useIsPhone()];

  const shownTheme: Look['theme'] = document.documentElement.classList.contains('dark') ? 'dark' : 'light';
  const pictures = <Name extends keyof Look>(
    name: Name,
    values: readonly (typeof chosen)[Name][],
    labelOf: (value: (typeof chosen)[Name]) => string,
  ) => ({
    options: values.map((value) => ({
      value,
      label: labelOf(value),
      look: { ...chosen, theme: shownTheme, [name]: value },
    })),
    value: chosen[name],
    onChange: (value: (typeof chosen)[Name]) => setPreference(name, value),
  });
  const radios = <Name extends 'size' | 'device'>(name: Name, values: readonly (typeof chosen)[Name][]) => ({
    type: 'radio' as const,
    label: t(name),
    options: values.map((value) => ({ value, label: t(value) })),
    chosen: [chosen[name]],
    onChange: ([value]: string[]) => setPreference(name, value as (typeof chosen)[Name]),
  });
  const flag = (name: 'showAppLogo' | 'showTagsView' | 'showSettings' | 'showWatermark') => (
    <Switch label={t(name)} on={chosen[name]} onChange={(on) => setPreference(name, on)} />
  );

  return (
    <Drawer title={t('title')} width="24rem" onClose={onClose}>
      <ChakraDrawer.Body gap="5">
        <PictureChoice label={word('theme')} {...pictures('theme', themes, word)} />
        <ColorChoice />
        {!mobile && <PictureChoice label={t('layout')} {...pictures('layout', layouts, t)} />}
        {!mobile && chosen.layout !== 'top' && (
          <PictureChoice
            label={t('sidebarColorScheme')}
            {...pictures('sidebarColorScheme', sidebarSchemes, t)}
          />
        )}
        <Choices {...radios('size', sizes)} />
        {!phone && <Choices {...radios('device', devices)} hint={t('deviceHint')} />}
        <fieldset>
          <Legend>{t('show')}</Legend>
          <Flex wrap="wrap" gap="2">
            {flag('showAppLogo')}
            {!phone && flag('showTagsView')}
            {!mobile && flag('showSettings')}
            {flag('showWatermark')}
            <Switch label={t('sakura')} on={chosen.sakuraEnabled || chosen.showSakura} onChange={setSakura} />
          </Flex>
        </fieldset>
        {chosen.showWatermark && (
          <Field label={t('watermarkContent')}>
            <Input
              maxLength={watermarkLength}
              placeholder={brandName}
              value={chosen.watermarkContent}
              onChange={({ target }) => setPreference('watermarkContent', target.value)}
            />
          </Field>
        )}
      </ChakraDrawer.Body>
      <ChakraDrawer.Footer>
        <Button onClick={resetPreferences}>{t('reset')}</Button>
      </ChakraDrawer.Footer>
    </Drawer>
  );
}
