import { IconButton } from '@chakra-ui/react';
import { LockKeyhole, UsersRound } from 'lucide-react';
import { useText } from '@/i18n/messages';
import { useIsPhone } from '@/preferences/screen';
import { lockDevice } from '@/session/shared/unlocked';
import { messages } from './messages';

/** Where there is room for only one, it leads to the list of people, from which either is done. */
export function LockButtons({ inDrawer }: { inDrawer?: boolean }) {
  const t = useText(messages);
  const isNarrow = useIsPhone() || inDrawer;
  const button = (label: string, isSwitch: boolean, Icon: typeof LockKeyhole) => (
    <IconButton
      variant="ghost"
      ms={inDrawer ? 'auto' : undefined}
      aria-label={label}
      title={label}
      onClick={() => void lockDevice({ isSwitch })}
    >
      <Icon />
    </IconButton>
  );
  if (isNarrow) return button(t('lockOrSwitch'), true, LockKeyhole);
  return (
    <>
      {button(t('switchUser'), true, UsersRound)}
      {button(t('lock'), false, LockKeyhole)}
    </>
  );
}
