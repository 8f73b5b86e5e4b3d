import { v7 as uuid } from 'uuid';
import { imageApi, imageIdOf, imageTypes, imageUrl } from '#contract/images';
import { limits } from '#contract/limits';
import { countOf } from '../../db/paging';
import { takeRoom } from '../../db/stored-bytes';
import { preparedWrite, read, write } from '../../http/route';
import { mediaTypeOf } from '../../media-type';
import { forbidden, invalidField, notFound, ruleBroken } from '../../refusal';
import { deleteImages, type Holders, readableImages, unusedImages } from './uses';

async function imageTypeOf(bytes: Buffer) {
  const type = await mediaTypeOf(bytes);
  if (imageTypes.includes(type)) return type;
  throw invalidField('file', {
    en: 'This is not a PNG, JPEG, WebP or GIF image',
    zh: '该文件不是 PNG、JPEG、WebP 或 GIF 图片',
  });
}

export const imageRoutes = (holders: Holders) => [
  preparedWrite(
    imageApi.upload,
    async ({ upload }) => {
      const { name, bytes } = await upload();
      const type = await imageTypeOf(bytes);

      return async (call) => {
        const { db, now, actor, audit } = call;
        const [unused] = await Promise.all([
          countOf(unusedImages(db).where('createBy', '=', actor.id)),
          takeRoom(call, actor.id, bytes.length),
        ]);
        if (unused >= limits.unusedImages) {
          throw ruleBroken({
            en: `You have uploaded ${limits.unusedImages} images that nothing uses. They are removed after a week`,
            zh: `你已上传 ${limits.unusedImages} 张未被使用的图片，它们将在一周后被清理`,
          });
        }
        const id = uuid();
        await db
          .insertInto('images')
          .values({ id, name, type, bytes, createBy: actor.id, touchedAt: now })
          .execute();
        audit({ recordId: id });
        return { name, url: imageUrl(id) };
      };
    },
    ({ actor }) => [`uploads of ${actor.id}`],
  ),

  read(imageApi.read, async ({ db, actor, params }) => {
    const image = await readableImages(db, actor, holders)
      .select(['name', 'type', 'bytes'])
      .where('id', '=', params.id)
      .executeTakeFirst();
    if (!image) throw notFound({ en: 'There is no such image', zh: '该图片不存在' });
    return new File([image.bytes], image.name, { type: image.type });
  }),

  write(imageApi.remove, async (call) => {
    const { db, actor, audit, query } = call;
    const id = imageIdOf(query.filePath) ?? '';
    const image = await db
      .selectFrom('images')
      .select(['name', 'createBy'])
      .where('id', '=', id)
      .executeTakeFirst();
    if (!image) return null;
    if (image.createBy !== actor.id)
      throw forbidden({ en: 'Only its uploader may delete an image', zh: '只有上传者可以删除该图片' });
    if (!(await unusedImages(db).where('id', '=', id).executeTakeFirst()))
      throw ruleBroken({ en: 'This image is in use', zh: '该图片正在使用中' });
    await deleteImages(call, [id]);
    audit({ recordId: id, before: { name: image.name } });
    return null;
  }),
];
