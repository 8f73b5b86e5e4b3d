import { Camera } from 'lucide-react';
import { useRef } from 'react';
import { imageTypes } from '#contract/images';
import { profileApi } from '#contract/profile';
import type { ActionOptions } from '@/actions/action';
import { runAction } from '@/actions/run-action';
import { uploadImage } from '@/actions/upload-image';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import { reloadProfile } from '@/sync/profile';
import { FileInput } from '@/ui/file-input';
import { toast } from '@/ui/toast';
import { messages } from './messages';
import { OnlineButton } from './section';

/** Sharp at the largest size at which an avatar shows, on a dense screen. */
const side = 256;

export function PhotoButtons({ hasPhoto }: { hasPhoto: boolean }) {
  const t = useText(messages);
  const picker = useRef<HTMLInputElement>(null);
  const pickLabel = t(hasPhoto ? 'changePhoto' : 'addPhoto');

  /** Without a file, removes the photo. */
  async function save(picked: File | undefined, options: ActionOptions) {
    // Called WebP, anything is redrawn: an animation would otherwise go up whole, for every list to load.
    const avatar = picked
      ? await uploadImage(new File([picked], picked.name, { type: 'image/webp' }), side, options)
      : '';
    if (avatar === undefined) return;
    await call(profileApi.update, { body: { avatar } }, options);
    void reloadProfile();
    toast('success', t(avatar ? 'photoSaved' : 'photoRemoved'));
  }

  const run = (picked?: File) =>
    void runAction(picked ? pickLabel : t('removePhoto'), (options) => save(picked, options));

  return (
    <>
      <FileInput ref={picker} hidden accept={imageTypes.join()} onPick={(file) => run(file)} />
      <OnlineButton onClick={() => picker.current?.click()}>
        <Camera />
        {pickLabel}
      </OnlineButton>
      {hasPhoto && (
        <OnlineButton variant="ghost" onClick={() => run()}>
          {t('removePhoto')}
        </OnlineButton>
      )}
    </>
  );
}
