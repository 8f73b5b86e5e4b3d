import { useQuery } from '@tanstack/react-query';
import { say } from '#contract/language';
import { useLanguage, useText } from '@/i18n/messages';
import { Warning } from '@/ui/warning';
import { useEditor } from './editor-context';
import { editorMessages } from './editor-messages';
import { grantsQuery } from './reads';

/** Above each panel: what is unusual about the type, or is still to be done. */
export function EditorNotes() {
  const t = useText(editorMessages);
  const { definition, saved, grants, panel, isCoded, types } = useEditor();
  const language = useLanguage();
  const others = types
    .map((type) => type.definition)
    .filter(({ key, archived }) => key !== saved?.definition.key && !archived);
  // A template that is renamed in one language keeps its name in the other.
  const clash = ([language, 'en', 'zh-cn'] as const).find((one) =>
    others.some((other) => say(other.name, one) === say(definition.name, one)),
  );
  const roles = useQuery({ ...grantsQuery(saved?.definition.key), enabled: Boolean(saved) }).data?.data;
  const isUngranted =
    saved &&
    !definition.archived &&
    grants.length === 0 &&
    roles?.every((role) => role.getsNewActions || role.actions.length === 0);
  const notes = [
    isCoded && t('codedNote'),
    definition.archived && t('archivedNote'),
    clash && t('namesake', { name: say(definition.name, clash) }),
    isUngranted && panel !== 'access' && t('ungranted'),
  ];
  return <Warning lines={notes.filter((note) => typeof note === 'string')} />;
}
