import { type ComponentProps, useEffect, useState } from 'react';
import { imageIdOf } from '#contract/images';
import { serverHas } from '@/api/features';
import { useIsOffline } from '@/offline/react';
import { Avatar } from '@/ui/avatar';
import { viewableUrl } from './images';

interface Props extends Pick<ComponentProps<typeof Avatar>, 'large'> {
  user: { nickname: string; avatar?: string | null | undefined };
}

/** A user's picture, or their initials while the device does not have it. */
export function UserAvatar({ user: { nickname, avatar }, large }: Props) {
  const offline = useIsOffline();
  const [loaded, setLoaded] = useState<{ avatar: string; src: string }>();

  useEffect(() => {
    // Our server's pages may load nothing from elsewhere.
    if (!avatar || (serverHas('uploaded-images') && !imageIdOf(avatar))) return undefined;
    let wanted = true;
    viewableUrl(avatar).then(
      (src) => wanted && setLoaded({ avatar, src }),
      () => undefined,
    );
    return () => void (wanted = false);
  }, [avatar, offline]);

  return <Avatar name={nickname} large={large} src={loaded?.avatar === avatar ? loaded?.src : undefined} />;
}
