import { type ComponentType, useEffect, useEffectEvent, useState } from 'react';
import { common } from '@/i18n/common';
import { toast } from './toast';

let onFirstScreen: () => void;
const firstScreen = new Promise<void>((shown) => (onFirstScreen = shown));

/** Lets the parts below be fetched ahead of their use. */
export const fetchPartsAhead = () => onFirstScreen();

/**
 * A part that the first screen can do without, such as a drawer or an open menu. It shows nothing until its
 * code is there. Suspending would do the same, but React then holds it back for 300 ms.
 */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let Loaded: ComponentType<Props> | undefined;
  const fetch = () => load().then((component) => void (Loaded = component));
  firstScreen.then(fetch).catch(() => undefined);

  return function Part(props: Props & { onClose?: () => void }) {
    const [, setArrived] = useState(false);
    const giveUp = useEffectEvent(() => {
      toast('error', common.t('partMissing'));
      props.onClose?.();
    });
    const isMissing = !Loaded;
    useEffect(() => {
      if (isMissing)
        fetch().then(
          () => setArrived(true),
          () => giveUp(),
        );
    }, [isMissing]);
    return Loaded && <Loaded {...props} />;
  };
}
