import { crc32, deflateSync } from 'node:zlib';

const signature = Buffer.from('89504e470d0a1a0a', 'hex');

/** A chunk's length, type and checksum. */
const chunkFrameBytes = 12;

function chunk(type: string, data: Buffer) {
  const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  framed.writeUInt32BE(data.length);
  framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
  return framed;
}

/** A PNG of these pixels, row after row. Each has one byte if it is grey, and three if it is in colour. */
export function encodePng(pixels: Buffer, width: number, height: number) {
  const rowBytes = pixels.length / height;
  const header = Buffer.alloc(13);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  header.writeUInt8(8, 8);
  header.writeUInt8(rowBytes === width ? 0 : 2, 9);
  // Each row starts with its filter type, here none.
  const rows = Buffer.alloc((rowBytes + 1) * height);
  for (let y = 0; y < height; y++)
    pixels.copy(rows, y * (rowBytes + 1) + 1, y * rowBytes, (y + 1) * rowBytes);
  return Buffer.concat([
    signature,
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(rows)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** The size that a PNG states. Nothing unless it is whole: every chunk with its checksum, and no byte after the last. */
export function pngSize(file: Buffer) {
  if (!file.subarray(0, signature.length).equals(signature)) return undefined;
  const types: string[] = [];
  let at = signature.length;
  while (at + chunkFrameBytes <= file.length && types.at(-1) !== 'IEND') {
    const end = at + chunkFrameBytes + file.readUInt32BE(at);
    if (end > file.length || crc32(file.subarray(at + 4, end - 4)) !== file.readUInt32BE(end - 4))
      return undefined;
    types.push(file.toString('latin1', at + 4, at + 8));
    at = end;
  }
  const isWhole =
    types[0] === 'IHDR' && types.includes('IDAT') && types.at(-1) === 'IEND' && at === file.length;
  return isWhole ? { width: file.readUInt32BE(16), height: file.readUInt32BE(20) } : undefined;
}
