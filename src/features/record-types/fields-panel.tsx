import { Button, Flex, Icon, Stack } from '@chakra-ui/react';
import { ArchiveRestore, ArrowDown, ArrowUp, Heading } from 'lucide-react';
import type { ReactNode } from 'react';
import { limits } from '#contract/limits';
import type { Section, TypeField } from '#contract/records/definition';
import { useText } from '@/i18n/messages';
import { FormError } from '@/ui/field';
import { styled } from '@/ui/styled';
import { Tag } from '@/ui/tag';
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
  replaced,
  withFieldBack,
  withLines,
  withoutField,
} from './changes';
import { useEditor } from './editor-context';
import { FieldSettings } from './field-settings';
import { temporaryId } from './ids';
import { Group, LabelSetting } from './inputs';
import { kindIcons, kindMessages, kinds } from './kinds';
import { messages } from './messages';
import { PartCard } from './part-card';
import { SortableList } from './sortable';

function FieldCard({ field, handle }: { field: TypeField; handle: ReactNode }) {
  const t = useText(messages);
  const kindName = useText(kindMessages);
  const { definition, completed, saved, edit, nameOf } = useEditor();
  const at = definition.fields.indexOf(field);
  const savedField = saved?.definition.fields.find(({ id }) => id === field.id);
  const deciding = definition.fields.find(({ id }) => id === field.showIf?.field);
  const isTitle = field.id === definition.titleField;
  const facts = [
    kindName(field.kind),
    field.required && t('required'),
    deciding && t('dependsOn', { name: nameOf(deciding.label) }),
  ];
  return (
    <PartCard
      what="field"
      part={field}
      path={`fields.${at}`}
      icon={kindIcons[field.kind]}
      facts={facts.filter(Boolean).join(' · ')}
      tags={isTitle && <Tag tone="primary">{t('titleTag')}</Tag>}
      handle={handle}
      lastingId={completed.fields[at]?.id}
      whyKept={isTitle && t('titleStays')}
      archives={Boolean(savedField)}
      onRemove={() => edit((draft) => withoutField(draft, field.id, Boolean(savedField)))}
    >
      <FieldSettings field={field} savedField={savedField} path={`fields.${at}`} />
    </PartCard>
  );
}

function SectionCard({ section, handle }: { section: Section; handle: ReactNode }) {
  const t = useText(messages);
  const { definition, completed, edit } = useEditor();
  const { sections = [] } = definition;
  const at = sections.indexOf(section);
  const count = currentFields(definition).filter((field) => field.section === section.id).length;

  function moveTo(to: number) {
    const reordered = { ...definition, sections: moved(sections, at, to) };
    edit(() => withLines(reordered, linesOf(reordered)));
  }

  return (
    <PartCard
      what="section"
      part={section}
      path={`sections.${at}`}
      icon={Heading}
      facts={t('sectionFacts', { count })}
      handle={handle}
      lastingId={completed.sections?.[at]?.id}
      onRemove={() =>
        edit((draft) =>
          withLines(
            draft,
            linesOf(draft).filter((line) => line !== section),
          ),
        )
      }
    >
      <LabelSetting
        path={`sections.${at}`}
        value={section.label}
        onChange={(changes) =>
          edit((draft) => ({ ...draft, sections: replaced(sections, section.id, changes) }))
        }
      />
      {sections.length > 1 && (
        <Flex wrap="wrap" gap="2">
          <Button disabled={at === 0} onClick={() => moveTo(at - 1)}>
            <ArrowUp />
            {t('sectionUp')}
          </Button>
          <Button disabled={at === sections.length - 1} onClick={() => moveTo(at + 1)}>
            <ArrowDown />
            {t('sectionDown')}
          </Button>
        </Flex>
      )}
    </PartCard>
  );
}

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
  const t = useText(messages);
  const kindName = useText(kindMessages);
  const { definition, edit, setOpen, nameOf, mistakeOf, announce, isFixed } = useEditor();
  const lines = linesOf(definition);
  const archived = definition.fields.filter((field) => field.archived);
  const isFull = currentFields(definition).length >= limits.fieldsOfType;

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
        items={lines.map((line) => ({ key: keyOfLine(line), name: nameOf(line.label) }))}
        onMove={(from, to) => edit((draft) => withLines(draft, moved(lines, from, to)))}
      >
        {(at, handle) => {
          const line = lines[at];
          if (!line) return null;
          return isField(line) ? (
            <FieldCard field={line} handle={handle} />
          ) : (
            <SectionCard section={line} handle={handle} />
          );
        }}
      </SortableList>

      {!isFixed && (
        <Group
          title={t('addField')}
          hint={isFull ? t('mostFields', { most: limits.fieldsOfType }) : undefined}
        >
          <Palette>
            {kinds.map((kind) => (
              <Button key={kind} disabled={isFull} onClick={() => add(fieldOfKind(kind))}>
                <Icon as={kindIcons[kind]} />
                {kindName(kind)}
              </Button>
            ))}
            <Button
              bg="bg.subtle"
              disabled={(definition.sections?.length ?? 0) >= limits.sectionsOfType}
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
