import { Spinner } from '@chakra-ui/react';
import { Camera } from 'lucide-react';
import { useRef, useState } from 'react';
import { imageTypes } from '#contract/images';
import { profileApi } from '#contract/profile';
import { call } from '@/api/client';
import { useText } from '@/i18n/messages';
import { showError } from '@/session/error-text';
import { reloadProfile } from '@/session/profile';
import { uploadImage } from '@/session/upload-image';
import { toast } from '@/ui/toast';
import { messages } from './messages';
import { OnlineButton } from './section';

/** Sharp at the largest size at which an avatar shows, on a dense screen. */
const side = 256;

export function PhotoButtons({ hasPhoto }: { hasPhoto: boolean }) {
  const t = useText(messages);
  const picker = useRef<HTMLInputElement>(null);
  const [busy, setBusy] = useState(false);

  /** Without a file, removes the photo. */
  async function save(picked?: File) {
    // Called WebP, anything is redrawn: an animation would otherwise go up whole, for every list to load.
    const avatar = picked
      ? await uploadImage(new File([picked], picked.name, { type: 'image/webp' }), side)
      : '';
    if (avatar === undefined) return;
    await call(profileApi.update, { body: { avatar } });
    await reloadProfile();
    toast('success', t(avatar ? 'photoSaved' : 'photoRemoved'));
  }

  function run(picked?: File) {
    if (busy) return;
    setBusy(true);
    void save(picked)
      .catch(showError)
      .finally(() => setBusy(false));
  }

  return (
    <>
      <input
        ref={picker}
        hidden
        type="file"
        accept={imageTypes.join()}
        onChange={({ target }) => {
          if (target.files?.[0]) run(target.files[0]);
          // Or choosing the same file again would be no change.
          target.value = '';
        }}
      />
      <OnlineButton aria-disabled={busy} onClick={() => busy || picker.current?.click()}>
        {busy ? <Spinner /> : <Camera />}
        {t(hasPhoto ? 'changePhoto' : 'addPhoto')}
      </OnlineButton>
      {hasPhoto && (
        <OnlineButton variant="ghost" aria-disabled={busy} onClick={() => run()}>
          {t('removePhoto')}
        </OnlineButton>
      )}
    </>
  );
}
