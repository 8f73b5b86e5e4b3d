/** A file as plain data, in which a lock can store it. */
interface KeptFile {
  name: string;
  type: string;
  bytes: ArrayBuffer;
}

/** A lock cannot wait for a file to be read. */
const contents = new WeakMap<File, KeptFile>();

function unpackFile(kept: KeptFile) {
  const file = new File([kept.bytes], kept.name, { type: kept.type });
  contents.set(file, kept);
  return file;
}

/** A copy, so that what is imported is what was previewed, even if the file is saved again meanwhile. */
export const copyOf = async (file: File) =>
  unpackFile({ name: file.name, type: file.type, bytes: await file.arrayBuffer() });

export type WithKeptFile<T> = Omit<T, 'file'> & { file: KeptFile };

/** Nothing, unless its file came from `copyOf` or `unpackFileOf`. */
export function packFileOf<T extends { file: File }>(holder: T | undefined): WithKeptFile<T> | undefined {
  const file = holder && contents.get(holder.file);
  return file && { ...holder, file };
}

export const unpackFileOf = <T extends { file: KeptFile }>({ file, ...rest }: T) => ({
  ...rest,
  file: unpackFile(file),
});
