import { Image } from '@tiptap/extension-image';
import type { Node } from '@tiptap/pm/model';
import { NodeSelection, Plugin, TextSelection, type Transaction } from '@tiptap/pm/state';
import type { EditorView, NodeView } from '@tiptap/pm/view';
import type { Editor, EditorEvents } from '@tiptap/react';
import { imageIdOf } from '#contract/images';
import { uploadImage } from '@/actions/upload-image';
import { serverHas } from '@/api/features';
import type { SendOptions } from '@/api/transport';
import { loadInto } from '../rich-text';

/** Whether the server would keep an image with this address in a notice. */
export const isKept = (url: string | null) => !serverHas('uploaded-images') || Boolean(imageIdOf(url ?? ''));

/** Where text can be typed after a block that ends at `end`. Adds a paragraph if none follows. */
function lineAfter(tr: Transaction, end: number) {
  if (!tr.doc.resolve(end).nodeAfter?.isTextblock) tr.insert(end, tr.doc.type.schema.node('paragraph'));
  return end + 1;
}

/** Moves the caret past a selected image, which whatever comes next would otherwise replace. */
export function leaveImage({ state: { selection, tr }, dispatch }: EditorView) {
  if (!(selection instanceof NodeSelection)) return;
  const caret = lineAfter(tr, selection.to);
  dispatch(tr.setSelection(TextSelection.create(tr.doc, caret)));
}

/** Shows the device's copy. An `img` with the image's own address would ask for it without a token. */
function imageView(node: Node): NodeView {
  const { src, alt } = node.attrs as { src: string; alt: string | null };
  const dom = Object.assign(document.createElement('img'), { alt: alt ?? '' });
  loadInto(dom, src);
  return {
    dom,
    update({ attrs }) {
      if (attrs.src === src) dom.alt = (attrs.alt as string | null) ?? '';
      return attrs.src === src;
    },
  };
}

export const UploadedImage = Image.extend({
  parseHTML: () => [{ tag: 'img[src]', getAttrs: (img) => isKept(img.getAttribute('src')) && null }],
  addInputRules: () => [],
  addNodeView:
    () =>
    ({ node }) =>
      imageView(node),
  addProseMirrorPlugins: () => [
    new Plugin({
      props: {
        // When the editor closes or hides, tiptap draws the text once more, without the view of `addNodeView`.
        nodeViews: { image: imageView },
        handleDOMEvents: { keypress: leaveImage, compositionstart: leaveImage },
      },
    }),
  ],
});

/** Returns the position after it. A caret that stood at `at` moves there; any other stays where it is. */
function insertImage(editor: Editor, at: number, src: string) {
  const hasCaret = editor.state.selection.to === at;
  let next = at;
  editor
    .chain()
    .insertContentAt(at, { type: 'image', attrs: { src } }, { updateSelection: false })
    .command(({ tr }) => {
      tr.doc.descendants((node, pos) => {
        if (node.attrs.src === src) next = pos + node.nodeSize;
      });
      next = lineAfter(tr, next);
      if (hasCaret) tr.setSelection(TextSelection.create(tr.doc, next)).scrollIntoView();
      return true;
    })
    .run();
  return next;
}

const longestSide = 1600;

/** Puts each where the caret is now, however the writer goes on meanwhile. Resolves with whether all got there. */
export async function insertImages(editor: Editor, files: readonly File[], options: SendOptions) {
  let at = editor.state.selection.to;
  function follow({ transaction, appendedTransactions }: EditorEvents['transaction']) {
    for (const { mapping } of [transaction, ...appendedTransactions]) at = mapping.map(at, -1);
  }
  editor.on('transaction', follow);

  let inserted = 0;
  for (const file of files) {
    const src = await uploadImage(file, longestSide, options);
    if (!src || editor.isDestroyed) continue;
    at = insertImage(editor, at, src);
    inserted++;
  }
  editor.off('transaction', follow);
  return inserted === files.length;
}
