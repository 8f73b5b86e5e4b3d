import { Button, Flex, Input } from '@chakra-ui/react';
import type { Editor } from '@tiptap/react';
import { type KeyboardEvent, type Ref, useRef, useState } from 'react';
import { useText } from '@/i18n/messages';
import { useBeforeSave } from '@/manage/form/before-save';
import { Field, type FieldProps } from '@/ui/field';
import { leaveImage } from './images';
import { hrefOf } from './link-address';
import { messages } from './messages';

interface Props extends FieldProps {
  text: string;
  onChange: (text: string) => void;
  onApply: () => void;
  onEscape: () => void;
  autoFocus?: boolean;
  ref?: Ref<HTMLInputElement>;
}

/** No `form`: it stands inside the notice's, which Enter here must not submit. */
function AttributeForm({ text, onChange, onApply, onEscape, autoFocus, ref, ...frame }: Props) {
  const t = useText(messages);

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') onEscape();
    if (event.key !== 'Enter') return;
    event.preventDefault();
    onApply();
  }

  return (
    <Flex p="2" borderTopWidth="1px" data-takes-escape onKeyDown={onKeyDown}>
      <Field {...frame}>
        <Flex gap="2" w="full">
          <Input
            ref={ref}
            autoFocus={autoFocus}
            autoCapitalize="none"
            value={text}
            onChange={({ target }) => onChange(target.value)}
          />
          <Button onClick={onApply}>{t('apply')}</Button>
        </Flex>
      </Field>
    </Flex>
  );
}

/** Sets the link on the selection or, with nothing selected, inserts the address as its own text. */
export function LinkForm({ editor, onDone }: { editor: Editor; onDone: () => void }) {
  const t = useText(messages);
  const input = useRef<HTMLInputElement>(null);
  const [initial] = useState((editor.getAttributes('link').href as string | undefined) ?? '');
  const [text, setText] = useState(initial);
  const [error, setError] = useState<string>();

  function apply() {
    const typed = text.trim();
    const href = hrefOf(typed);
    if (typed && !href) {
      setError(t('badAddress'));
      input.current?.focus();
      return false;
    }
    leaveImage(editor.view);
    const chain = editor.chain().extendMarkRange('link');
    if (!href) chain.unsetLink().run();
    else if (editor.state.selection.empty && !editor.isActive('link'))
      chain.insertContent({ type: 'text', text: typed, marks: [{ type: 'link', attrs: { href } }] }).run();
    else chain.setLink({ href }).run();
    onDone();
    return true;
  }
  useBeforeSave(() => text === initial || apply());

  return (
    <AttributeForm
      ref={input}
      label={t('address')}
      hint={t('addressHint')}
      error={error}
      autoFocus
      text={text}
      onChange={setText}
      onApply={apply}
      onEscape={onDone}
    />
  );
}

/** Each keystroke goes to the selected image, since any click in the text takes this form away. */
export function DescriptionForm({ editor }: { editor: Editor }) {
  const t = useText(messages);
  const [text, setText] = useState((editor.getAttributes('image').alt as string | null) ?? '');

  function describe(typed: string) {
    setText(typed);
    const { tr, selection } = editor.state;
    editor.view.dispatch(tr.setNodeAttribute(selection.from, 'alt', typed.trim()));
  }

  function leave() {
    leaveImage(editor.view);
    editor.view.focus();
  }

  return (
    <AttributeForm
      label={t('description')}
      hint={t('descriptionHint')}
      text={text}
      onChange={describe}
      onApply={leave}
      onEscape={leave}
    />
  );
}
