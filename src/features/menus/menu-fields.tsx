import { Button, chakra, Flex, IconButton, Input, Stack } from '@chakra-ui/react';
import { Plus, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { useController, useFormContext, useWatch } from 'react-hook-form';
import type { MenuForm } from '#contract/menus';
import { useText } from '@/i18n/messages';
import { TextField } from '@/manage/fields';
import { useCan } from '@/session/can';
import { IconChoices } from '@/ui/icon-choices';
import { Muted } from '@/ui/text';
import { useSteadyRows } from '@/ui/use-steady-rows';
import { messages } from './messages';
import { permNeededBy } from './page-perms';

export function IconField() {
  const t = useText(messages);
  const { field } = useController<MenuForm, 'icon'>({ name: 'icon' });
  return (
    <IconChoices label={t('icon')} none={t('defaultIcon')} value={field.value} onChange={field.onChange} />
  );
}

export function ParamsField() {
  const t = useText(messages);
  const { field, fieldState } = useController<MenuForm, 'params'>({ name: 'params' });
  const pairs = field.value;
  const error = fieldState.error?.message;
  const list = useRef<HTMLDivElement>(null);
  useSteadyRows(list, Object.keys(pairs));

  const input = (at: number, part: 'key' | 'value') => (
    <Input
      autoCapitalize="none"
      aria-label={t(part === 'key' ? 'paramKey' : 'paramValue', { number: at + 1 })}
      value={pairs[at]?.[part]}
      onChange={({ target }) =>
        field.onChange(pairs.map((pair, place) => (place === at ? { ...pair, [part]: target.value } : pair)))
      }
    />
  );

  return (
    <chakra.fieldset minW="0">
      <chakra.legend mb="1.5" fontWeight="medium">
        {t('params')}
      </chakra.legend>
      <Stack ref={list} gap="2" align="start">
        {pairs.map((_, at) => (
          <Flex key={at} w="full" align="center" gap="2">
            {input(at, 'key')}={input(at, 'value')}
            <IconButton
              variant="ghost"
              aria-label={t('removeParam', { number: at + 1 })}
              onClick={() => field.onChange(pairs.toSpliced(at, 1))}
            >
              <X />
            </IconButton>
          </Flex>
        ))}
        <Button ref={field.ref} onClick={() => field.onChange([...pairs, { key: '', value: '' }])}>
          <Plus />
          {t('addParam')}
        </Button>
        <Muted aria-live="polite" color={error ? 'danger.fg' : undefined}>
          {error ?? t('paramsHint')}
        </Muted>
      </Stack>
    </chakra.fieldset>
  );
}

/**
 * For a row that is becoming a page, it follows the chosen view until its editor types a permission of their own.
 * That of a stored page stays, since the roles that hold the page would gain the new one.
 */
export function PagePermField({ isNewPage }: { isNewPage: boolean }) {
  const t = useText(messages);
  const { control, setValue } = useFormContext<MenuForm>();
  const [component, perm] = useWatch({ control, name: ['component', 'perm'] });
  const needed = permNeededBy(component);
  const can = useCan();
  const suggested = needed && can(needed) ? needed : '';

  const lastView = useRef(component);
  useEffect(() => {
    if (component === lastView.current) return;
    if (isNewPage && (!perm || perm === permNeededBy(lastView.current)))
      setValue('perm', suggested, { shouldDirty: true });
    lastView.current = component;
  }, [component, isNewPage, suggested, perm, setValue]);

  const warning = needed && perm.trim() !== needed && (
    <chakra.span color="warning.fg">{t('needsPerm', { perm: needed })}</chakra.span>
  );
  return (
    <TextField name="perm" label={t('perm')} autoCapitalize="none" hint={warning || t('pagePermHint')} />
  );
}
