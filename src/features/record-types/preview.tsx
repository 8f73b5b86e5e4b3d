import { Box, chakra, Stack } from '@chakra-ui/react';
import { memo, useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';
import { FormProvider, useForm } from 'react-hook-form';
import { defaultOf, emptyOf, isMultiple, targetOf } from '#contract/fields/values';
import { type Language, say, type Text } from '#contract/language';
import type { TypeDefinition, TypeField } from '#contract/records/definition';
import { type RecordType, recordTypeOf } from '#contract/records/record-type';
import { useText } from '@/i18n/messages';
import { TypeFields } from '@/records/type-fields';
import { useMe } from '@/session/session';
import { Contained } from '@/ui/contained';
import { Muted } from '@/ui/text';
import { isField, linesOf } from './changes';
import { useEditor } from './editor-context';
import { editorMessages } from './editor-messages';

/** A draft as a type that a form can be drawn for, whatever is still blank in it. Its texts are in one language. */
function typeOfDraft(definition: TypeDefinition, language: Language, untitled: string) {
  const inLanguage = (text: Text | undefined) => text && { en: say(text, language) };
  const named = <Part extends { label: Text }>(part: Part): Part => ({
    ...part,
    label: { en: say(part.label, language) || untitled },
  });
  const worded = (field: TypeField): TypeField => ({
    ...named(field),
    help: inLanguage(field.help),
    ...(field.kind === 'choice' && { options: field.options?.map(named) }),
    ...(field.kind === 'number' && { unit: inLanguage(field.unit) }),
  });
  const fields = linesOf(definition).filter(isField).map(worded);
  const sections = definition.sections?.map(named);
  return recordTypeOf({ definition: { ...definition, key: 'preview', fields, sections }, version: 0 });
}

function Form({ type }: { type: RecordType }) {
  const { userId, deptId = null } = useMe();
  const [defaultValues] = useState(() => {
    const author = { userId, deptId, now: new Date() };
    return Object.fromEntries(
      type.fields.map((field) => [field.id, defaultOf(field, author) ?? emptyOf(field)]),
    );
  });
  const form = useForm({ defaultValues });
  return (
    <FormProvider {...form}>
      <TypeFields type={type} />
    </FormProvider>
  );
}

/** What the form's values and lookups depend on. When that changes, it starts afresh. */
const shapeOf = ({ fields }: RecordType) =>
  fields
    .map((field) =>
      JSON.stringify([
        field.id,
        field.kind,
        isMultiple(field),
        targetOf(field),
        'default' in field && field.default,
      ]),
    )
    .toSorted()
    .join();

interface Props {
  definition: TypeDefinition;
  language: Language;
  /** The id of the field that is being edited, which is kept in view. */
  shown?: string | undefined;
}

const Screen = memo(function Screen({ definition, language, shown }: Props) {
  const t = useText(editorMessages);
  const untitled = t('untitled');
  const type = useMemo(() => typeOfDraft(definition, language, untitled), [definition, language, untitled]);
  const scroller = useRef<HTMLDivElement>(null);
  const label = type.fields.find(({ id }) => id === shown)?.label.en;
  useEffect(() => {
    const labels = [...(scroller.current?.querySelectorAll('label, legend') ?? [])];
    const own = labels.find(({ textContent }) => textContent?.trim() === label);
    if (!own || !scroller.current) return;
    // Not `scrollIntoView`, which would move the page as well.
    const below = own.getBoundingClientRect().top - scroller.current.getBoundingClientRect().top;
    scroller.current.scrollTop += below - scroller.current.clientHeight / 3;
  }, [label]);
  return (
    <Box bg="bg.panel" border="6px solid {colors.border}" borderRadius="1.5rem" overflow="hidden">
      <chakra.h2
        px="4"
        py="3"
        borderBottomWidth="1px"
        fontSize="lg"
        fontWeight="semibold"
        overflowWrap="anywhere"
      >
        {say(definition.name, language) || untitled}
      </chakra.h2>
      <Stack
        ref={scroller}
        gap="4"
        p="4"
        position="relative"
        overflowY="auto"
        minH="12rem"
        maxH={{ xl: 'calc(100dvh - 20.5rem)' }}
        css={{ '& > *': { flexShrink: 0 } }}
      >
        <Contained key={shapeOf(type)}>
          <Form type={type} />
        </Contained>
      </Stack>
    </Box>
  );
});

/** The form that field staff will get, at the width of a phone. It can be filled in, and saves nothing. */
export function Preview() {
  const { definition, writing, open } = useEditor();
  const t = useText(editorMessages);
  return (
    <Stack as="section" aria-label={t('preview')} gap="2" w="full" maxW="23.25rem" mx="auto">
      {/* A long form must not hold up typing. */}
      <Screen
        definition={useDeferredValue(definition)}
        language={writing}
        shown={open?.[0] === 'field' ? open[1] : undefined}
      />
      <Muted textAlign="center">{t('previewHint')}</Muted>
    </Stack>
  );
}
