import { Box, Flex, IconButton } from '@chakra-ui/react';
import { X } from 'lucide-react';
import { useRef } from 'react';
import type { Field } from '#contract/fields/kinds';
import { isEmpty, isUnique, type Values } from '#contract/fields/values';
import { say } from '#contract/language';
import type { ImportResult } from '#contract/sheets/import';
import { useLanguage, useText } from '@/i18n/messages';
import { searchOptions } from '@/manage/fields';
import { Picker } from '@/ui/picker';
import { Muted } from '@/ui/text';
import { importMessages } from './messages';
import { Items, Section } from './sections';
import { ValueInput } from './value-input';

interface Props {
  fields: readonly Field[];
  missing: ImportResult['missing'];
  defaults: Values;
  onChange: (defaults: Values) => void;
}

/** The fields that have a default, and those that need one. */
export function DefaultList({ fields, missing, defaults, onChange }: Props) {
  const t = useText(importMessages);
  const language = useLanguage();
  const labelOf = (field: Field) => say(field.label, language);
  const adder = useRef<HTMLInputElement>(null);
  const isListed = ({ id }: Field) => id in defaults || Boolean(missing[id]);

  function remove({ id }: Field) {
    adder.current?.focus();
    onChange(Object.fromEntries(Object.entries(defaults).filter(([other]) => other !== id)));
  }

  function item(field: Field) {
    const { id } = field;
    const count = missing[id] ?? 0;
    const label = labelOf(field);
    // One value for many rows would only turn them into repeats of each other.
    if (isUnique(field))
      return (
        <li key={id} data-open>
          {t('missingUnique', { count, label })}
        </li>
      );
    const isOpen = count > 0 && isEmpty(defaults[id]);
    return (
      <Flex as="li" key={id} data-open={isOpen || undefined} gap="2" align="start">
        <Box flex="1" minW="0">
          <ValueInput
            field={field}
            label={label}
            hint={isOpen ? t('missing', { count }) : undefined}
            value={defaults[id]}
            onChange={(value) => onChange({ ...defaults, [id]: value })}
          />
        </Box>
        <IconButton
          visibility={isOpen ? 'hidden' : undefined}
          variant="ghost"
          aria-label={t('removeDefault', { label })}
          onClick={() => remove(field)}
        >
          <X />
        </IconButton>
      </Flex>
    );
  }

  const listed = fields.filter(isListed);
  return (
    <Section
      title={t('defaults')}
      action={
        <Box w="12rem">
          <Picker
            ref={adder}
            aria-label={t('addDefault')}
            placeholder={t('addDefault')}
            value={null}
            search={searchOptions}
            options={fields
              .filter((field) => !isUnique(field) && !isListed(field))
              .map((field) => ({ value: field.id, label: labelOf(field) }))}
            onChange={(id) => onChange({ ...defaults, [id]: undefined })}
          />
        </Box>
      }
    >
      <Muted mt="-2">{t('defaultsHint')}</Muted>
      {listed.length > 0 && <Items>{listed.map(item)}</Items>}
    </Section>
  );
}
