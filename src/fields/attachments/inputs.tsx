import { Button, chakra, Flex, Stack } from '@chakra-ui/react';
import { Camera, Images, type LucideIcon, Paperclip, PenLine, X } from 'lucide-react';
import {
  type ComponentProps,
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
} from 'react';
import type { FilesField, PhotosField, SignatureField } from '#contract/fields/attachments';
import { limits } from '#contract/limits';
import { useText } from '@/i18n/messages';
import type { PickedFile } from '@/offline/files/file-store';
import { requiredMark } from '@/ui/field';
import { FileInput } from '@/ui/file-input';
import { useKeptState } from '@/ui/kept-state';
import { Muted } from '@/ui/text';
import type { InputProps } from '../controls';
import { FileList } from './file-list';
import { Gallery } from './gallery';
import { messages } from './messages';
import { prepareFile, preparePhoto, prepareSignature } from './prepare';
import { SignatureDialog } from './signature-dialog';
import { useAdding } from './use-adding';
import { SignatureDetail } from './views';

type FrameProps = ReturnType<typeof useAdding>['frame'] & { buttons: ReactNode; children: ReactNode };

/** The label, what the field holds, its buttons, and below them what has just happened. */
function Frame({ label, required, hint, error, status, problems, ref, buttons, children }: FrameProps) {
  const noteId = useId();
  const note = error ?? hint;
  return (
    <chakra.fieldset ref={ref} minW="0" aria-describedby={note ? noteId : undefined}>
      <chakra.legend mb="1.5" fontWeight="medium" css={required ? requiredMark : undefined}>
        {label}
      </chakra.legend>
      <Stack gap="2">
        {children}
        <Flex wrap="wrap" gap="2" css={{ '& button': { flex: '1 1 8rem', minH: '3rem' } }}>
          {buttons}
        </Flex>
      </Stack>
      {note && (
        <Muted id={noteId} mt="1.5" color={error ? 'danger.fg' : undefined}>
          {note}
        </Muted>
      )}
      <Muted role="status" mt={status ? '1.5' : undefined}>
        {status}
      </Muted>
      {problems.map((problem, at) => (
        <Muted key={at} role="alert" mt="1.5" color="danger.fg">
          {problem}
        </Muted>
      ))}
    </chakra.fieldset>
  );
}

interface PickButtonProps extends Pick<ComponentProps<'input'>, 'accept' | 'capture' | 'multiple'> {
  icon: LucideIcon;
  label: string;
  onPick: (files: File[]) => void;
  onCancel?: () => void;
  ref?: Ref<HTMLButtonElement>;
}

/** Opens the system's camera or its chooser of files. */
function PickButton({ icon: Icon, label, onPick, onCancel, ref, ...chooser }: PickButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  const cancelled = useEffectEvent(() => onCancel?.());
  // React listens for this event only on a dialog.
  useEffect(() => {
    const element = input.current;
    const listener = () => cancelled();
    element?.addEventListener('cancel', listener);
    return () => element?.removeEventListener('cancel', listener);
  }, []);

  return (
    <>
      <Button ref={ref} data-adds onClick={() => input.current?.click()}>
        <Icon />
        {label}
      </Button>
      <FileInput
        {...chooser}
        ref={input}
        hidden
        // Keeps a drawer from taking it for its first field.
        readOnly
        aria-label={label}
        onPick={(...files) => onPick(files)}
      />
    </>
  );
}

const picksOf = (files: readonly File[], prepare: (file: File) => Promise<PickedFile>) =>
  files.map((file) => ({ name: file.name, prepare: () => prepare(file) }));

export function PhotosInput({ field, reader, readOnly, ...bound }: InputProps<PhotosField>) {
  const t = useText(messages);
  const { ids, ref, frame, add, remove, tell } = useAdding(bound, field.max ?? limits.filesOfRecord);
  const picking = { accept: 'image/*', onPick: (files: File[]) => add(picksOf(files, preparePhoto)) };
  const buttons = (
    <>
      <PickButton
        {...picking}
        ref={ref}
        icon={Camera}
        label={t('takePhoto')}
        capture="environment"
        onCancel={() => tell(t('cameraCancelled'))}
      />
      <PickButton {...picking} icon={Images} label={t('choosePhotos')} multiple />
    </>
  );
  return (
    <Frame {...frame} buttons={!readOnly && buttons}>
      <Gallery ids={ids} attachments={reader.files} onRemove={readOnly ? undefined : remove} />
    </Frame>
  );
}

export function FilesInput({ field, reader, readOnly, ...bound }: InputProps<FilesField>) {
  const t = useText(messages);
  const { ids, ref, frame, add, remove } = useAdding(bound, field.max ?? limits.filesOfRecord);
  const button = (
    <PickButton
      ref={ref}
      icon={Paperclip}
      label={t('addFiles')}
      multiple
      onPick={(files) => add(picksOf(files, prepareFile))}
    />
  );
  return (
    <Frame {...frame} buttons={!readOnly && button}>
      <FileList ids={ids} attachments={reader.files} onRemove={readOnly ? undefined : remove} />
    </Frame>
  );
}

export function SignatureInput({ reader, readOnly, ...bound }: InputProps<SignatureField>) {
  const t = useText(messages);
  const { ids, ref, frame, add, remove } = useAdding(bound);
  const [id] = ids;
  const [isSigning, setIsSigning] = useKeptState(`signing ${bound.name}`, false);
  const buttons = (
    <>
      <Button ref={ref} data-adds aria-haspopup="dialog" onClick={() => setIsSigning(true)}>
        <PenLine />
        {t(id ? 'signAgain' : 'sign')}
      </Button>
      {id && (
        <Button onClick={() => remove(id)}>
          <X />
          {t('clear')}
        </Button>
      )}
    </>
  );
  return (
    <Frame {...frame} buttons={!readOnly && buttons}>
      {id && <SignatureDetail value={id} row={{ attachments: reader.files }} />}
      {isSigning && (
        <SignatureDialog
          title={frame.label}
          onSigned={(canvas) => add([{ name: t('signature'), prepare: () => prepareSignature(canvas) }])}
          onClose={() => setIsSigning(false)}
        />
      )}
    </Frame>
  );
}
