import { Button, chakra, Flex, Input, Stack } from '@chakra-ui/react';
import { ImageUp } from 'lucide-react';
import { useRef } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import type { BrandForm, BrandIcons } from '#contract/brand';
import { imageTypes } from '#contract/images';
import { limits } from '#contract/limits';
import { useText } from '@/i18n/messages';
import { useBound } from '@/manage/fields';
import { presetColors } from '@/preferences/preferences';
import { Field, FormError } from '@/ui/field';
import { FileInput } from '@/ui/file-input';
import { Muted } from '@/ui/text';
import { drawIcons } from './draw-icons';
import { messages } from './messages';

/** `icons` is a logo that has been chosen, and is not saved yet. */
export type Typed = BrandForm & { icons: BrandIcons | null };

const megabytes = limits.imageBytes / 1e6;

/** What was typed, or the default while that is no whole colour. */
export const shownColor = (typed: string) => /^#[\da-f]{6}$/i.exec(typed.trim())?.[0] ?? presetColors[0];

export function ColorField() {
  const t = useText(messages);
  const { control, frame } = useBound<string>({ name: 'color', label: t('color'), hint: t('colorHint') });
  return (
    <Field {...frame}>
      <Flex gap="2" w="full">
        <Input autoComplete="off" placeholder={presetColors[0]} {...control} />
        <chakra.input
          type="color"
          aria-label={t('pickColor')}
          boxSize="control"
          flexShrink="0"
          cursor="pointer"
          borderRadius="md"
          css={{
            '&::-webkit-color-swatch-wrapper': { p: '0' },
            '&::-webkit-color-swatch': { border: 'none', borderRadius: 'md' },
          }}
          value={shownColor(control.value).toLowerCase()}
          onChange={({ target }) => control.onChange(target.value.toUpperCase())}
        />
      </Flex>
    </Field>
  );
}

export function LogoField() {
  const t = useText(messages);
  const picker = useRef<HTMLInputElement>(null);
  const { setValue, setError, clearErrors } = useFormContext<Typed>();
  const { control, frame } = useBound<string>({ name: 'logo', label: t('logo') });
  const icons = useWatch<Typed, 'icons'>({ name: 'icons' });

  function choose(chosen: BrandIcons | null) {
    clearErrors('logo');
    setValue('icons', chosen, { shouldDirty: true });
  }

  function pick(file: File) {
    const refuse = (message: string) => setError('logo', { message });
    if (file.size > limits.imageBytes) refuse(t('tooLarge', { megabytes }));
    else drawIcons(file).then(choose, () => refuse(t('noPicture')));
  }

  return (
    <Stack as="fieldset" gap="1.5">
      <chakra.legend mb="1.5" fontWeight="medium">
        {frame.label}
      </chakra.legend>
      <FileInput ref={picker} hidden accept={[...imageTypes, 'image/svg+xml'].join()} onPick={pick} />
      <Flex gap="2" wrap="wrap">
        <Button ref={control.ref} onClick={() => picker.current?.click()}>
          <ImageUp />
          {t('chooseLogo')}
        </Button>
        {(icons || control.value) && (
          <Button
            variant="ghost"
            onClick={() => {
              choose(null);
              control.onChange('');
            }}
          >
            {t('removeLogo')}
          </Button>
        )}
      </Flex>
      {frame.error ? <FormError>{frame.error}</FormError> : <Muted>{t('logoHint', { megabytes })}</Muted>}
    </Stack>
  );
}
