import { Button, Flex } from '@chakra-ui/react';
import type { Editor } from '@tiptap/react';
import type { Ref } from 'react';
import { useText } from '@/i18n/messages';
import { Muted } from '@/ui/text';
import { messages } from './messages';

const commands = ['addRowAfter', 'addColumnAfter', 'deleteRow', 'deleteColumn', 'deleteTable'] as const;

/** For the cell that holds the caret. `ref` is the first button, since Tab would move on to another cell. */
export function TableTools({ editor, ref }: { editor: Editor; ref: Ref<HTMLButtonElement> }) {
  const t = useText(messages);
  return (
    <Flex
      role="group"
      aria-label={t('tableTools')}
      align="center"
      wrap="wrap"
      gap="0.5"
      p="1"
      borderTopWidth="1px"
    >
      {commands.map((command, at) => (
        <Button
          key={command}
          ref={at === 0 ? ref : undefined}
          variant="ghost"
          px="2"
          onClick={() => editor.chain().focus()[command]().run()}
        >
          {t(command)}
        </Button>
      ))}
      <Muted ms="auto" px="2" fontSize="xs" display={{ base: 'none', sm: 'block' }}>
        Alt+F10
      </Muted>
    </Flex>
  );
}
