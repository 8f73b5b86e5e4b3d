import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { v7 as uuid } from 'uuid';
import { limits } from '#contract/limits';
import type { FileBytes, PickedFile } from '@/offline/files/file-store';

// Turns what a user has picked into what the device stores and sends.

/** Why something that was picked cannot be added. */
export class Unusable extends Error {
  readonly reason: 'unreadablePhoto' | 'unreadableFile' | 'empty' | 'tooLarge';

  constructor(reason: Unusable['reason']) {
    super(reason);
    this.reason = reason;
  }
}

/** The longer side in pixels, and the quality of a JPEG. A photo comes to about 300 kB, and its thumbnail to 12. */
const sizes = { content: { side: 1600, quality: 0.8 }, thumbnail: { side: 320, quality: 0.7 } };

type Picture = ImageBitmap | HTMLCanvasElement;

/** What is drawn anew holds nothing but pixels, so where and with what it was taken is left behind. */
async function redrawn(picture: Picture, { side, quality }: typeof sizes.content, type: string) {
  const scale = Math.min(1, side / Math.max(picture.width, picture.height));
  const canvas = document.createElement('canvas');
  const width = (canvas.width = Math.ceil(picture.width * scale));
  const height = (canvas.height = Math.ceil(picture.height * scale));
  const context = canvas.getContext('2d');
  if (!context) throw new Unusable('unreadablePhoto');
  // In a JPEG, what was transparent would be black.
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, 0, 0, width, height);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, type, quality));
  if (!blob) throw new Unusable('unreadablePhoto');
  return { bytes: await blob.arrayBuffer(), type };
}

/** The digest is not the browser's own, which plain HTTP lacks. */
function picked(name: string, content: FileBytes, thumbnail?: FileBytes): PickedFile {
  const digest = sha256.create().update(new Uint8Array(content.bytes));
  if (thumbnail) digest.update(new Uint8Array(thumbnail.bytes));
  // The end of a name that is too long says what kind of file it is.
  const cleaned = name
    .replaceAll(/[\p{Cc}\p{Cf}]/gu, '')
    .slice(-limits.fileNameChars)
    .replaceAll(/\p{Cs}/gu, '');
  return {
    id: uuid(),
    name: cleaned.trim() || 'file',
    sha256: bytesToHex(digest.digest()),
    content,
    thumbnail,
  };
}

function checkSize({ size }: File) {
  if (size === 0) throw new Unusable('empty');
  if (size > limits.fileBytes) throw new Unusable('tooLarge');
}

const pickedPicture = async (name: string, picture: Picture, type: string) =>
  picked(
    name,
    await redrawn(picture, sizes.content, type),
    await redrawn(picture, sizes.thumbnail, 'image/jpeg'),
  );

/** Scaled down and upright: the browser turns it as its EXIF says while it reads it. */
export async function preparePhoto(file: File) {
  checkSize(file);
  const bitmap = await createImageBitmap(file).catch(() => Promise.reject(new Unusable('unreadablePhoto')));
  return pickedPicture(`${file.name.replace(/\.\w+$/, '')}.jpg`, bitmap, 'image/jpeg').finally(() =>
    bitmap.close(),
  );
}

/** Byte for byte as it is. */
export async function prepareFile(file: File) {
  checkSize(file);
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Unusable('unreadableFile')));
  return picked(file.name, { bytes, type: file.type });
}

export const prepareSignature = (canvas: HTMLCanvasElement) =>
  pickedPicture('signature.png', canvas, 'image/png');
