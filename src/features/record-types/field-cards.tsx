import { Button, Flex } from '@chakra-ui/react';
import { ArrowDown, ArrowUp, Heading } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Section, TypeField } from '#contract/records/definition';
import { useText } from '@/i18n/messages';
import { Tag } from '@/ui/tag';
import { currentFields, linesOf, moved, replaced, withLines, withoutField } from './changes';
import { useEditor } from './editor-context';
import { fieldMessages } from './field-messages';
import { FieldSettings } from './field-settings';
import { LabelSetting } from './inputs';
import { kindIcons, kindMessages } from './kinds';
import { PartCard } from './part-card';

export function FieldCard({ field, handle }: { field: TypeField; handle: ReactNode }) {
  const t = useText(fieldMessages);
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

export function SectionCard({ section, handle }: { section: Section; handle: ReactNode }) {
  const t = useText(fieldMessages);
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
