import { fileTypeFromBuffer } from 'file-type';

/** Common formats name themselves within this. Given more, the library would also unpack archives. */
export const signatureBytes = 512;

export const unknownType = 'application/octet-stream';

/** The media type of a file that starts with these bytes, whatever its name or its sender says. */
export async function mediaTypeOf(bytes: Buffer) {
  const found = await fileTypeFromBuffer(bytes.subarray(0, signatureBytes)).catch(() => undefined);
  return found?.mime === 'image/apng' ? 'image/png' : (found?.mime ?? unknownType);
}
