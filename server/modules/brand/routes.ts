import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { brandApi, brandForm, brandIcons } from '#contract/brand';
import { iconSides } from '#contract/brand-basics';
import { limits } from '#contract/limits';
import { readBrand } from '../../brand';
import { type Edit, merge, sameForm } from '../../db/merge';
import { merging, ordinaryWrite, type Route, type WriteCall } from '../../http/route';
import { pngSize } from '../../png';
import { invalidField, validated } from '../../refusal';

const bringingIcons = z.object({ icons: z.nullish(brandIcons) });

/** The logo that a request brings, if any. Only PNG is taken, which can hold no script. */
function logoIn(body: Edit) {
  const sent = validated(bringingIcons, body).icons;
  if (!sent) return undefined;
  const digest = createHash('sha256');
  const icons = Object.entries(iconSides).map(([file, side]) => {
    const bytes = Buffer.from(sent[file as keyof typeof iconSides], 'base64');
    const size = bytes.length <= limits.iconBytes ? pngSize(bytes) : undefined;
    if (size?.width !== side || size.height !== side) {
      const megabytes = limits.iconBytes / 1e6;
      throw invalidField('icons', {
        en: `${file} must be a PNG of ${side} by ${side} pixels and at most ${megabytes} MB`,
        zh: `${file} 必须是 ${side}×${side} 像素、不超过 ${megabytes} MB 的 PNG 图片`,
      });
    }
    digest.update(bytes);
    return { file, bytes };
  });
  return { icons, version: digest.digest('hex').slice(0, 12) };
}

async function updateBrand(call: WriteCall, body: Edit) {
  const { db } = call;
  const stored = await readBrand(db);
  const logo = logoIn(body);
  const form = merge(brandForm, stored, logo ? { ...body, logo: logo.version } : body);
  if (sameForm(form, stored)) return stored;

  if (form.logo !== stored.logo) {
    if (form.logo && !logo)
      throw invalidField('logo', { en: 'Send a new logo as icons', zh: '请通过 icons 提交新的标志' });
    await db.deleteFrom('brandIcons').execute();
    if (logo) await db.insertInto('brandIcons').values(logo.icons).execute();
  }
  await db.updateTable('brand').set(form).execute();
  call.audit({ recordId: null, before: stored, after: form });
  call.publish({ type: 'changed', resource: 'brand' });
  return form;
}

export const brandRoute: Route = {
  ...ordinaryWrite(
    merging(brandApi.update),
    () => ['brand'],
    (call) => updateBrand(call, call.body),
  ),
  room: { bodyBytes: limits.brandBytes, bytesInTransit: limits.bytesInTransit },
};
