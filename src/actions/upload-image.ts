import { imageApi } from '#contract/images';
import { call } from '@/api/client';
import type { SendOptions } from '@/api/transport';
import { defineMessages } from '@/i18n/messages';
import { scaledDown } from '@/ui/scale-image';
import { toast } from '@/ui/toast';
import { showActionError } from './run-action';

const messages = defineMessages('images', {
  noImage: ['{{name}} is not a PNG, JPEG, WebP or GIF image', '“{{name}}”不是 PNG、JPEG、WebP 或 GIF 图片'],
});

/** Scales a picture down and uploads it. Resolves with its address, or with nothing once it has said why not. */
export async function uploadImage(picked: File, side: number, options?: SendOptions) {
  const file = await scaledDown(picked, side).catch(() =>
    toast('error', messages.t('noImage', { name: picked.name })),
  );
  return file ? call(imageApi.upload, { file }, options).then(({ url }) => url, showActionError) : undefined;
}
