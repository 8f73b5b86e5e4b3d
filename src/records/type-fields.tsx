import { chakra, Stack } from '@chakra-ui/react';
import { useMemo } from 'react';
import { useFormState, useWatch } from 'react-hook-form';
import type { Attachments } from '#contract/fields/attachments';
import { isAsked, type Values } from '#contract/fields/values';
import { say } from '#contract/language';
import type { RecordType } from '#contract/records/record-type';
import { keyOf } from '@/manage/form/use-value-text';
import { FieldInput, FormOfList } from './field-inputs';
import { readerHookOf } from './reader';
import { sectionsOf } from './sections';

interface Props {
  type: RecordType;
  /** By id, the names that the server sent with the record. */
  names?: Record<string, string> | undefined;
  attachments?: Attachments | undefined;
  /** The ids of fields to mark as required besides, as for a step. */
  needed?: readonly string[] | undefined;
}

function Sections({
  type,
  names,
  attachments,
  needed = [],
  useReader,
}: Props & { useReader: ReturnType<typeof readerHookOf> }) {
  const reader = { ...useReader()({ names, distinct: true }), files: attachments };
  const deciding = type.fields.flatMap(({ showIf }) => showIf?.field ?? []);
  const answers: unknown[] = useWatch({ name: deciding });
  const values: Values = Object.fromEntries(deciding.map((id, at) => [id, answers[at]]));
  const { errors } = useFormState();
  const groups = sectionsOf(type, (field) => isAsked(field, values) || field.id in errors);

  return (
    <FormOfList value={{ list: type, reader }}>
      {groups.map(({ section, fields }, at) => (
        <Stack key={section?.id ?? ''} gap="4">
          {section && (
            <chakra.h3
              {...(at > 0 && { pt: '4', borderTopWidth: '1px' })}
              fontSize="lg"
              fontWeight="semibold"
              overflowWrap="anywhere"
            >
              {say(section.label, reader.language)}
            </chakra.h3>
          )}
          {fields.map(({ id }) => (
            <FieldInput key={id} id={id} {...(needed.includes(id) && { required: true })} />
          ))}
        </Stack>
      ))}
    </FormOfList>
  );
}

/**
 * The inputs of a type's form, by section, inside a `FormProvider` that has a value for each field. The type need
 * not have been saved. Keep it the same object for as long as it means the same.
 *
 * @example <FormProvider {...form}><TypeFields type={recordTypeOf({ definition, version: 1 })} /></FormProvider>
 */
export function TypeFields(props: Props) {
  const { fields } = props.type;
  const readerHook = useMemo(() => readerHookOf(fields), [fields]);
  // Another version may call other hooks.
  return <Sections key={keyOf(fields)} {...props} useReader={readerHook} />;
}
