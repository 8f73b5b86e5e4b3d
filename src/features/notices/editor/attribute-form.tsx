import { Button, Flex, Input } from '@chakra-ui/react';
import type { Editor } from '@tiptap/react';
import { type KeyboardEvent, useState } from 'react';
import { isExternal } from '#contract/menus';
import { useText } from '@/i18n/messages';
import { Field } from '@/ui/field';
import { messages } from './messages';

interface Props {
  label: string;
  hint: string;
  initial: string | undefined;
  autoFocus?: boolean;
  /** Returns what is wrong, if anything. */
  apply: (text: string) => string | undefined;
}

/** No `form`: it stands inside the notice's, which Enter here must not submit. */
function AttributeForm({ label, hint, initial, autoFocus, apply }: Props) {
  const t = useText(messages);
  const [text, setText] = useState(initial ?? '');
  const [error, setError] = useState<string>();
  const submit = () => setError(apply(text.trim()));

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  }

  return (
    <Flex p="2" borderTopWidth="1px">
      <Field label={label} hint={hint} error={error}>
        <Flex gap="2" w="full">
          <Input
            autoFocus={autoFocus}
            autoCapitalize="none"
            value={text}
            onChange={({ target }) => setText(target.value)}
            onKeyDown={onKeyDown}
          />
          <Button onClick={submit}>{t('apply')}</Button>
        </Flex>
      </Field>
    </Flex>
  );
}

/** Sets the link on the selection or, with nothing selected, inserts the address as its own text. */
export function LinkForm({ editor, onDone }: { editor: Editor; onDone: () => void }) {
  const t = useText(messages);

  function apply(typed: string) {
    const href = typed.includes(':') ? typed : `https://${typed}`;
    if (typed && !(isExternal(href) && URL.canParse(href))) return t('badAddress');
    const chain = editor.chain().focus().extendMarkRange('link');
    if (!typed) chain.unsetLink().run();
    else if (editor.state.selection.empty && !editor.isActive('link'))
      chain.insertContent({ type: 'text', text: typed, marks: [{ type: 'link', attrs: { href } }] }).run();
    else chain.setLink({ href }).run();
    onDone();
    return undefined;
  }

  const { href } = editor.getAttributes('link') as { href?: string };
  return (
    <AttributeForm label={t('address')} hint={t('addressHint')} initial={href} autoFocus apply={apply} />
  );
}

export function DescriptionForm({ editor }: { editor: Editor }) {
  const t = useText(messages);
  const { alt } = editor.getAttributes('image') as { alt?: string };
  const apply = (text: string) => void editor.chain().focus().updateAttributes('image', { alt: text }).run();
  return <AttributeForm label={t('description')} hint={t('descriptionHint')} initial={alt} apply={apply} />;
}
