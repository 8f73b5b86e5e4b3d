import * as z from 'zod/mini';
import type { Wording } from './language';
import { limits } from './limits';

/** The result of an endpoint that answers with a file, in place of the envelope. */
export const download = z.instanceof(File);

const fileFormats = ['xlsx', 'csv'] as const;
export type FileFormat = (typeof fileFormats)[number];
export const fileFormat = z._default(z.enum(fileFormats), 'xlsx');

/** What spreadsheet programs save CSV in, by the labels that `TextDecoder` knows. */
export const encodings = {
  'utf-8': 'UTF-8',
  gb18030: 'GBK / GB18030',
  big5: 'Big5',
  'windows-1252': 'Windows-1252',
  'utf-16le': 'UTF-16',
} as const;
export type Encoding = keyof typeof encodings;
export const encoding = z._default(z.enum(Object.keys(encodings) as Encoding[]), 'utf-8');

const megabytes = limits.uploadBytes / 1_000_000;
export const uploadTooLarge: Wording = {
  en: `The file is larger than ${megabytes} MB. Split it into smaller files`,
  zh: `文件不能超过 ${megabytes} MB，请拆分后再试`,
};
