import { Button, chakra, Dialog, Input, Portal } from '@chakra-ui/react';
import { useCallback, useRef, useState } from 'react';
import SignaturePad, { type PointGroup } from 'signature_pad';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { onLowScreen } from '@/preferences/screen';
import { Field, FormError } from '@/ui/field';
import { useKeep, useRestored } from '@/ui/kept-state';
import { messages } from './messages';

/** Ink on paper, in either theme. */
const ink = { penColor: '#111827', backgroundColor: 'white' };

/** Pixels of the picture for each one of the page. */
const density = 2;

/** A finger on the sheet draws and cannot scroll, so on a phone on its side the buttons stand beside it. */
const besideSheet = {
  [onLowScreen]: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) 13rem',
    gridTemplateRows: 'auto auto 1fr auto',
    gap: '0.25rem 1rem',
    maxW: '50rem',
    '& canvas': { gridArea: '1 / 1 / -1', alignSelf: 'center' },
    '& > :last-child': { gridRow: '4', '& button': { flexGrow: 1 } },
  },
};

function writeName(canvas: HTMLCanvasElement, name: string) {
  const context = canvas.getContext('2d');
  if (!context) return;
  const [width, height] = [canvas.width / density, canvas.height / density];
  context.fillStyle = ink.penColor;
  context.font = `italic ${height / 4}px serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.fillText(name, width / 2, height / 2, width * 0.9);
}

/** What outlasts a lock. */
interface Begun {
  name: string;
  strokes: PointGroup[];
}

interface Props {
  title: string;
  onSigned: (canvas: HTMLCanvasElement) => void;
  onClose: () => void;
}

/** Takes a signature that is drawn, or typed by someone who has only a keyboard. Either ends up as a picture. */
export function SignatureDialog({ title, onSigned, onClose }: Props) {
  const t = useText(messages);
  const shared = useText(common);
  const sheet = useRef<{ canvas: HTMLCanvasElement; pad: SignaturePad }>(undefined);
  const content = useRef<HTMLDivElement>(null);
  const kept = useRestored<Begun>('signature');
  const [name, setName] = useState(kept?.name ?? '');
  /** Drawn once the canvas has its size. */
  const toRedraw = useRef(kept);
  useKeep('signature', () => toRedraw.current ?? { name, strokes: sheet.current?.pad.toData() ?? [] });
  const [isMissing, setIsMissing] = useState(false);

  const attach = useCallback((canvas: HTMLCanvasElement) => {
    const pad = new SignaturePad(canvas, ink);
    sheet.current = { canvas, pad };
    // The pad goes by the page's pixels, so the canvas must follow its size, as when a phone is turned.
    const observer = new ResizeObserver(() => {
      const drawn = canvas.width / density;
      if (canvas.offsetWidth === drawn && canvas.offsetHeight === canvas.height / density) return;
      const before = Object.assign(document.createElement('canvas'), {
        width: canvas.width,
        height: canvas.height,
      });
      before.getContext('2d')?.drawImage(canvas, 0, 0);
      canvas.width = canvas.offsetWidth * density;
      canvas.height = canvas.offsetHeight * density;
      const context = canvas.getContext('2d');
      context?.scale(density, density);
      context?.drawImage(before, 0, 0, canvas.offsetWidth, canvas.offsetHeight);
      if (!toRedraw.current) return;
      writeName(canvas, toRedraw.current.name.trim());
      pad.fromData(toRedraw.current.strokes, { clear: false });
      toRedraw.current = undefined;
    });
    observer.observe(canvas);
    return () => {
      observer.disconnect();
      pad.off();
    };
  }, []);

  function type(typed: string) {
    setName(typed);
    setIsMissing(false);
    sheet.current?.pad.clear();
    if (sheet.current) writeName(sheet.current.canvas, typed.trim());
  }

  function finish() {
    if (!sheet.current || (sheet.current.pad.isEmpty() && !name.trim())) return setIsMissing(true);
    onSigned(sheet.current.canvas);
    onClose();
  }

  return (
    // A stroke that starts beside the sheet must not throw the signature away. Nor must a phone's keyboard cover it.
    <Dialog.Root
      open
      closeOnInteractOutside={false}
      initialFocusEl={() => content.current}
      onOpenChange={onClose}
    >
      <Portal>
        <Dialog.Backdrop />
        <Dialog.Positioner p="2">
          <Dialog.Content ref={content} maxW="32rem" p="4" css={besideSheet}>
            <Dialog.Title>{title}</Dialog.Title>
            <Dialog.Description css={{ [onLowScreen]: { srOnly: true } }}>{t('signHere')}</Dialog.Description>
            <chakra.canvas
              ref={attach}
              role="img"
              aria-label={t('signature')}
              w="full"
              aspectRatio="2"
              flexShrink="0"
              bg="white"
              outline="1px solid"
              outlineColor="border.emphasized"
              borderRadius="md"
              cursor="crosshair"
            />
            <Field label={t('typeName')}>
              <Input
                value={name}
                maxLength={60}
                autoComplete="name"
                onChange={({ target }) => type(target.value)}
                onKeyDown={(event) => {
                  if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
                  event.preventDefault();
                  finish();
                }}
              />
            </Field>
            <FormError>{isMissing && t('notSigned')}</FormError>
            <Dialog.Footer>
              <Button me="auto" onClick={() => type('')}>
                {t('clear')}
              </Button>
              <Button onClick={onClose}>{shared('cancel')}</Button>
              <Button variant="solid" onClick={finish}>
                {t('useSignature')}
              </Button>
            </Dialog.Footer>
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}
