import { Flex, IconButton, type IconButtonProps } from '@chakra-ui/react';
import { type ChainedCommands, type Editor, useEditorState } from '@tiptap/react';
import {
  Bold,
  Heading2,
  Heading3,
  ImagePlus,
  Italic,
  Link,
  List,
  ListOrdered,
  type LucideIcon,
  Quote,
  Subscript,
  Superscript,
  Table,
} from 'lucide-react';
import { useRef } from 'react';
import { imageTypes } from '#contract/images';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { disabledBy } from '@/manage/table/row-controls';
import { useIsOffline } from '@/offline/react';
import { FileInput } from '@/ui/file-input';
import { leaveImage } from './images';
import { messages } from './messages';

const toggle = (
  Icon: LucideIcon,
  run: (chain: ChainedCommands) => ChainedCommands,
  ...active: [name: string, attributes?: object]
) => ({ Icon, run, active });

const toggles = {
  heading: toggle(Heading2, (chain) => chain.toggleHeading({ level: 2 }), 'heading', { level: 2 }),
  subheading: toggle(Heading3, (chain) => chain.toggleHeading({ level: 3 }), 'heading', { level: 3 }),
  bold: toggle(Bold, (chain) => chain.toggleBold(), 'bold'),
  italic: toggle(Italic, (chain) => chain.toggleItalic(), 'italic'),
  superscript: toggle(Superscript, (chain) => chain.toggleSuperscript(), 'superscript'),
  subscript: toggle(Subscript, (chain) => chain.toggleSubscript(), 'subscript'),
  bulletList: toggle(List, (chain) => chain.toggleBulletList(), 'bulletList'),
  orderedList: toggle(ListOrdered, (chain) => chain.toggleOrderedList(), 'orderedList'),
  blockquote: toggle(Quote, (chain) => chain.toggleBlockquote(), 'blockquote'),
};
const names = Object.keys(toggles) as (keyof typeof toggles)[];

function Tool({ label, on, ...button }: IconButtonProps & { label: string; on?: boolean }) {
  return <IconButton variant={on ? 'subtle' : 'ghost'} aria-label={label} title={label} {...button} />;
}

interface Props {
  editor: Editor;
  linking: boolean;
  onLink: () => void;
  onImages: (files: File[]) => void;
}

export function Toolbar({ editor, linking, onLink, onImages }: Props) {
  const t = useText(messages);
  const offline = useIsOffline();
  const files = useRef<HTMLInputElement>(null);
  const active = useEditorState({
    editor,
    selector: () => ({
      link: editor.isActive('link'),
      toggles: names.filter((name) => editor.isActive(...toggles[name].active)),
    }),
  });

  function addTable() {
    leaveImage(editor.view);
    editor.chain().focus().insertTable().run();
  }

  return (
    <Flex
      role="group"
      aria-label={t('toolbar')}
      align="center"
      wrap="wrap"
      gap="0.5"
      p="1"
      borderBottomWidth="1px"
    >
      {names.map((name) => {
        const { Icon, run } = toggles[name];
        const on = active.toggles.includes(name);
        return (
          <Tool
            key={name}
            label={t(name)}
            on={on}
            aria-pressed={on}
            onClick={() => run(editor.chain().focus()).run()}
          >
            <Icon />
          </Tool>
        );
      })}
      <Tool label={t('link')} on={active.link} aria-expanded={linking} onClick={onLink}>
        <Link />
      </Tool>
      <Tool label={t('table')} onClick={addTable}>
        <Table />
      </Tool>
      <Tool
        label={t('image')}
        onClick={() => files.current?.click()}
        {...disabledBy(offline && common.t('needsConnection'))}
      >
        <ImagePlus />
      </Tool>
      <FileInput
        ref={files}
        hidden
        multiple
        accept={imageTypes.join()}
        onPick={(...images) => onImages(images)}
      />
    </Flex>
  );
}
