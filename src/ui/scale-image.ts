/** Redraws a picture so that its longer side has at most `side` pixels. Rejects if it is no picture. */
export async function scaledDown(file: File, side: number): Promise<File> {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, side / Math.max(bitmap.width, bitmap.height));
  // Redrawing would stop an animation, and blur a screenshot that is small already.
  if (file.type === 'image/gif' || (file.type === 'image/png' && scale === 1)) return file;

  const canvas = document.createElement('canvas');
  canvas.width = Math.ceil(bitmap.width * scale);
  canvas.height = Math.ceil(bitmap.height * scale);
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  // Redrawing a photo also drops where it was taken. A browser that cannot write WebP writes PNG.
  const type = file.type === 'image/jpeg' ? file.type : 'image/webp';
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, type, 0.85));
  if (!blob) throw new Error('The picture could not be redrawn');
  return new File([blob], file.name, { type: blob.type });
}
