import { Button, chakra, Drawer as ChakraDrawer } from '@chakra-ui/react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { type FieldValues, FormProvider, type UseFormReturn, useFormState } from 'react-hook-form';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { Drawer } from '@/ui/drawer';
import { FormError } from '@/ui/field';
import { confirmDiscard } from '@/ui/unsaved';
import { type SaveStep, SaveSteps } from './before-save';
import { manageMessages } from './messages';

interface Props<Form extends FieldValues> {
  title: string;
  width?: string | undefined;
  form: UseFormReturn<Form>;
  submit: (values: Form) => Promise<void>;
  submitLabel?: string;
  onClose: () => void;
  children: ReactNode;
}

/** A form in a drawer. Enter submits it, and closing it over unsaved text asks first. */
export function FormDrawer<Form extends FieldValues>({
  title,
  width,
  form,
  submit,
  submitLabel,
  onClose,
  children,
}: Props<Form>) {
  const t = useText(manageMessages);
  const { isDirty, errors } = useFormState({ control: form.control });
  const [steps] = useState(() => new Set<SaveStep>());
  const [busy, setBusy] = useState(false);

  async function close() {
    if (!isDirty || (await confirmDiscard())) onClose();
  }

  async function save() {
    setBusy(true);
    try {
      for (const step of steps) if (!(await step())) return;
      await form.handleSubmit(submit)();
    } finally {
      setBusy(false);
    }
  }

  function onSubmit(event: FormEvent) {
    event.preventDefault();
    if (!busy) void save();
  }

  return (
    <Drawer title={title} width={width} onClose={() => void close()}>
      <FormProvider {...form}>
        <chakra.form noValidate display="contents" onSubmit={onSubmit}>
          <ChakraDrawer.Body>
            <SaveSteps value={steps}>{children}</SaveSteps>
          </ChakraDrawer.Body>
          <ChakraDrawer.Footer flexWrap="wrap" css={{ '& > p': { w: 'full' } }}>
            <FormError>{errors.root?.message}</FormError>
            <Button onClick={() => void close()}>{common.t('cancel')}</Button>
            <Button type="submit" variant="solid" aria-disabled={busy}>
              {submitLabel ?? t('save')}
            </Button>
          </ChakraDrawer.Footer>
        </chakra.form>
      </FormProvider>
    </Drawer>
  );
}
