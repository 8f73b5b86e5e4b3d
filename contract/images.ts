import * as z from 'zod/mini';
import { basePath, type Endpoint } from './endpoint';
import { idParams, nothing, requiredText } from './fields';
import { download } from './files';
import { limits } from './limits';

const megabytes = limits.imageBytes / 1_000_000;
const tooLarge = { en: `An image may be at most ${megabytes} MB`, zh: `图片不能超过 ${megabytes} MB` };

export const imageTypes = ['image/png', 'image/jpeg', 'image/webp', 'image/gif'];

export const imageUrl = (id: string) => `${basePath}/files/${id}`;

const ownUrl = new RegExp(`^${basePath}/files/([\\w-]{1,64})$`);

/** Nothing for an address that is not of an uploaded image. */
export const imageIdOf = (url: string) => ownUrl.exec(url)?.[1];

export const imageApi = {
  upload: {
    method: 'POST',
    path: '/files',
    access: 'signed-in',
    upload: { bytes: limits.imageBytes, tooLarge },
    result: z.object({ name: z.string(), url: z.string() }),
  },
  /** For whoever uploaded it, and whoever may see a record that holds it. */
  read: { method: 'GET', path: '/files/:id', access: 'signed-in', params: idParams, result: download },
  /** One's own upload, by its `url`, unless a record holds it. */
  remove: {
    method: 'DELETE',
    path: '/files',
    access: 'signed-in',
    query: z.object({ filePath: requiredText(255) }),
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
