import { Button } from '@chakra-ui/react';
import { useWatch } from 'react-hook-form';
import * as z from 'zod/mini';
import { brandApi, type BrandForm as Saved, brandForm, brandIcons } from '#contract/brand';
import type { Conflict } from '#contract/codes';
import type { ActionOptions } from '@/actions/action';
import { call } from '@/api/client';
import { ApiError } from '@/api/errors';
import { useText } from '@/i18n/messages';
import { TextField } from '@/manage/fields';
import { FormDrawer } from '@/manage/form-drawer';
import { useCheckedForm } from '@/manage/form/use-checked-form';
import { useKeptForm } from '@/manage/form/use-kept-form';
import { keepBrand } from '@/preferences/brand';
import { usePreferences } from '@/preferences/preferences';
import { useKeptState } from '@/ui/kept-state';
import { toast } from '@/ui/toast';
import { ColorField, LogoField, shownColor, type Typed } from './fields';
import { messages } from './messages';
import { Preview } from './preview';

const typedForm = z.extend(brandForm, { icons: z.nullable(brandIcons) });

const unset: Saved = { name: '', nameEn: '', color: '', logo: '' };

export function BrandForm({ onClose }: { onClose: () => void }) {
  const t = useText(messages);
  const [base, setBase] = useKeptState<Saved>('brand base', { ...unset, ...usePreferences.getState().brand });
  const { form, refuse, fail } = useCheckedForm<Typed>(typedForm, { ...base, icons: null });
  useKeptForm('brand', form);
  const { icons, ...brand } = useWatch({ control: form.control }) as Typed;

  /** Says what a colleague has set. The author has then seen it, so their next save replaces it. */
  function showClash({ conflicts, current }: Conflict) {
    const theirs = conflicts.map((field) => [field, String(current[field])] as const);
    setBase({ ...base, ...Object.fromEntries(theirs) });
    const words = theirs.map(
      ([field, value]) =>
        [field, t(value && field !== 'logo' ? 'clash' : 'clashUnnamed', { value })] as const,
    );
    refuse('', Object.fromEntries(words));
  }

  async function save(typed: Typed, options: ActionOptions) {
    try {
      keepBrand(await call(brandApi.update, { body: { ...typed, base } }, options));
      toast('success', t('saved'));
      onClose();
    } catch (error) {
      if (error instanceof ApiError && error.conflict) showClash(error.conflict);
      else fail(error);
    }
  }

  return (
    <FormDrawer title={t('title')} form={form} submit={save} onClose={onClose}>
      <TextField name="name" label={t('name')} hint={t('nameHint')} />
      <TextField name="nameEn" label={t('nameEn')} hint={t('nameEnHint')} />
      <LogoField />
      <ColorField />
      <Preview brand={{ ...brand, color: shownColor(brand.color) }} icons={icons} />
      {(icons || Object.values(brand).some(Boolean)) && (
        <Button
          alignSelf="start"
          onClick={() => form.reset({ ...unset, icons: null }, { keepDefaultValues: true })}
        >
          {t('useDefault')}
        </Button>
      )}
    </FormDrawer>
  );
}
