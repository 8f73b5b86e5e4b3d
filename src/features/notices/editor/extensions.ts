import { Image } from '@tiptap/extension-image';
import type { Editor } from '@tiptap/react';
import { StarterKit } from '@tiptap/starter-kit';
import { imageIdOf } from '#contract/images';
import { isExternal } from '#contract/menus';
import { serverHas } from '@/api/features';
import { uploadImage } from '@/session/images';
import { loadInto } from '../rich-text';

/** Our server keeps only images that were uploaded to it. */
export const isKept = (url: string | null) => !serverHas('notice-details') || Boolean(imageIdOf(url ?? ''));

const UploadedImage = Image.extend({
  parseHTML: () => [{ tag: 'img[src]', getAttrs: (img) => isKept(img.getAttribute('src')) && null }],
  addInputRules: () => [],
  addNodeView:
    () =>
    ({ node }) => {
      const { src, alt } = node.attrs as { src: string; alt: string | null };
      const dom = Object.assign(document.createElement('img'), { alt: alt ?? '' });
      loadInto(dom, src);
      return { dom };
    },
});

export const extensions = [
  StarterKit.configure({
    heading: { levels: [1, 2, 3, 4] },
    link: {
      openOnClick: false,
      defaultProtocol: 'https',
      HTMLAttributes: { target: null, rel: null },
      isAllowedUri: (url) => isExternal(url) || !url.includes(':'),
    },
  }),
  UploadedImage,
];

const longestSide = 1600;

export async function insertImages(editor: Editor, files: readonly File[]) {
  for (const file of files) {
    const src = await uploadImage(file, longestSide);
    if (src && !editor.isDestroyed)
      editor
        .chain()
        .focus()
        .insertContentAt(editor.state.selection.to, { type: 'image', attrs: { src } })
        .run();
  }
}
