import { Button, chakra, Drawer as ChakraDrawer } from '@chakra-ui/react';
import { type ReactNode, useState } from 'react';
import { type FieldValues, FormProvider, type UseFormReturn, useFormState } from 'react-hook-form';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { Drawer } from '@/ui/drawer';
import { confirmDiscard } from '@/ui/unsaved';
import { useStrayClickGuard } from '@/ui/use-stray-click-guard';
import { type SaveStep, SaveSteps } from './form/before-save';
import { FormStatus } from './form/form-status';
import { type Submit, useSubmit } from './form/use-submit';
import { manageMessages } from './messages';

interface Props<Form extends FieldValues> {
  title: string;
  width?: string | undefined;
  form: UseFormReturn<Form>;
  submit: Submit<Form>;
  submitLabel?: string;
  onClose: () => void;
  children: ReactNode;
}

/**
 * A form in a drawer. Enter submits it, and closing it over unsaved text asks first. While it waits for the server,
 * Cancel and Escape end the wait and leave the form as it is.
 */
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
  const { isDirty } = useFormState({ control: form.control });
  const [steps] = useState(() => new Set<SaveStep>());
  const { busy, progress, onSubmit, cancel } = useSubmit({ name: title, form, submit, steps });
  const dropStrayClick = useStrayClickGuard();

  async function close() {
    if (progress) cancel();
    else if (!isDirty || (await confirmDiscard())) onClose();
  }

  return (
    <Drawer title={title} width={width} onClose={() => void close()}>
      <FormProvider {...form}>
        <chakra.form noValidate display="contents" onSubmit={onSubmit} onClickCapture={dropStrayClick}>
          <ChakraDrawer.Body>
            <SaveSteps value={steps}>{children}</SaveSteps>
          </ChakraDrawer.Body>
          <ChakraDrawer.Footer flexWrap="wrap" css={{ '& > :not(button)': { w: 'full' } }}>
            <FormStatus progress={progress} />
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
