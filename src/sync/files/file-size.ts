import { useFormat } from '@/i18n/format';

/** Returns the function that words a number of bytes, as in 340 kB. */
export function useFileSize() {
  const { number } = useFormat();
  return (bytes: number) =>
    bytes < 999_000
      ? `${number(Math.ceil(bytes / 1000))} kB`
      : `${number(Math.round(bytes / 100_000) / 10)} MB`;
}
