import { Button, Flex, Icon, Stack } from '@chakra-ui/react';
import { ArchiveRestore, Heading } from 'lucide-react';
import { limits } from '#contract/limits';
import type { TypeField } from '#contract/records/definition';
import { useText } from '@/i18n/messages';
import { FormError } from '@/ui/field';
import { styled } from '@/ui/styled';
import { Muted } from '@/ui/text';
import {
  currentFields,
  fieldOfKind,
  isField,
  keyOfLine,
  type Line,
  linesOf,
  moved,
  noText,
  withFieldBack,
  withLines,
} from './changes';
import { useEditor } from './editor-context';
import { FieldCard, SectionCard } from './field-cards';
import { fieldMessages } from './field-messages';
import { temporaryId } from './ids';
import { Group } from './inputs';
import { kindIcons, kindMessages, kinds } from './kinds';
import { SortableList } from './sortable';

const Palette = styled('div', {
  base: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(9.5rem, 1fr))',
    gap: '1.5',
    '& button': { justifyContent: 'start', px: '2.5', fontWeight: 'normal' },
    '& svg': { color: 'fg.muted' },
  },
});

export function FieldsPanel() {
  const t = useText(fieldMessages);
  const kindName = useText(kindMessages);
  const { definition, edit, setOpen, nameOf, mistakeAt, mistakeOf, announce, isFixed } = useEditor();
  const lines = linesOf(definition);
  const archived = definition.fields.filter((field) => field.archived);
  const isFull = currentFields(definition).length >= limits.fieldsOfType;
  const hasAllSections = (definition.sections?.length ?? 0) >= limits.sectionsOfType;
  const reached = [
    isFull && t('mostFields', { most: limits.fieldsOfType }),
    hasAllSections && t('mostSections', { most: limits.sectionsOfType }),
  ];

  function add(line: Line) {
    edit((draft) => withLines(draft, [...lines, line]));
    setOpen([isField(line) ? 'field' : 'section', line.id]);
  }

  function bringBack(field: TypeField) {
    edit((draft) => withFieldBack(draft, field));
    announce(t('broughtBack', { name: nameOf(field.label) }));
  }

  return (
    <Stack gap="6">
      <FormError>{mistakeOf('fields')}</FormError>
      <SortableList
        label={t('fields')}
        items={lines}
        keyOf={keyOfLine}
        onMove={(from, to) => edit((draft) => withLines(draft, moved(lines, from, to)))}
      >
        {(line, handle) =>
          isField(line) ? (
            <FieldCard field={line} handle={handle} />
          ) : (
            <SectionCard section={line} handle={handle} />
          )
        }
      </SortableList>

      {!isFixed && (
        <Group title={t('addField')} hint={reached.filter(Boolean).join(' ')}>
          <Palette>
            {kinds.map((kind) => (
              <Button key={kind} disabled={isFull} onClick={() => add(fieldOfKind(kind))}>
                <Icon as={kindIcons[kind]} />
                {kindName(kind)}
              </Button>
            ))}
            <Button
              bg="bg.subtle"
              disabled={hasAllSections}
              onClick={() => add({ id: temporaryId(), label: noText })}
            >
              <Heading />
              {t('section')}
            </Button>
          </Palette>
        </Group>
      )}

      {archived.length > 0 && (
        <Group title={t('archivedFields')} hint={t('archiveFieldHint')}>
          <Stack as="ul" gap="1">
            {archived.map((field) => (
              <Flex as="li" key={field.id} align="center" gap="2.5">
                <Icon as={kindIcons[field.kind]} color="fg.muted" />
                <Muted flex="1" fontSize="md">
                  {nameOf(field.label)}
                  {mistakeAt(`fields.${definition.fields.indexOf(field)}`) && (
                    <Muted as="span" display="block" color="danger.fg">
                      {t('mistakeInArchived')}
                    </Muted>
                  )}
                </Muted>
                <Button
                  aria-label={t('bringBackNamed', { name: nameOf(field.label) })}
                  disabled={isFull || isFixed}
                  onClick={() => bringBack(field)}
                >
                  <ArchiveRestore />
                  {t('bringBack')}
                </Button>
              </Flex>
            ))}
          </Stack>
        </Group>
      )}
    </Stack>
  );
}
