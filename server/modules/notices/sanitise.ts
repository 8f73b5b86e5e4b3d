import xss from 'xss';
import { imageIdOf } from '#contract/images';
import { isExternal } from '#contract/menus';
import { richTextElements } from '#contract/rich-text';

const stripping = { stripIgnoreTag: true, stripIgnoreTagBody: ['script', 'style'] };

/** Keeps the listed elements, links that leave the console, and uploaded images: no other host learns who reads. */
export const sanitised = (html: string) =>
  xss(html, {
    ...stripping,
    allowList: richTextElements,
    onTagAttr(_tag, name, value) {
      const isUnwanted = name === 'src' ? !imageIdOf(value) : name === 'href' && !isExternal(value);
      return isUnwanted ? '' : undefined;
    },
  }).replaceAll(/<img(?![^>]*\ssrc=")[^>]*>/g, '');

const entities: Record<string, string> = {
  '&lt;': '<',
  '&gt;': '>',
  '&amp;': '&',
  '&nbsp;': ' ',
  '&quot;': '"',
};

/** Sanitised HTML as the log shows it. */
export const plainText = (html: string) =>
  html
    .replaceAll(/<(br|\/(p|li|h\d|pre))\b[^>]*>/g, '\n')
    .replaceAll(/<[^>]*>/g, '')
    .replaceAll(/&\w+;/g, (entity) => entities[entity] ?? entity)
    .replaceAll(/\n+/g, '\n')
    .trim();
