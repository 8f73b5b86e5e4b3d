import * as z from 'zod/mini';
import { limits } from './limits';
import { problem } from './problem';
import { cleanIdentifier, cleanNarrow, cleanText } from './text/clean';

// PostgreSQL refuses NUL, and half a surrogate pair does not survive UTF-8.
const oneLine = z.regex(/^[^\p{Cc}\p{Cs}]*$/u, problem('plainText'));
const manyLines = z.regex(/^(?:[^\p{Cc}\p{Cs}]|[\t\r\n])*$/u, problem('plainText'));

/** Longer text is past every limit however it is cleaned, and is refused without that work. */
const longestCleaned = 2000;

/** One line, of at most `max` characters once `clean` has been over it. */
export const text = (max: number, clean = cleanText) =>
  z.string().check(
    z.overwrite((typed) => (typed.length > longestCleaned ? typed.trim() : clean(typed))),
    z.maxLength(max),
    oneLine,
  );
export const requiredText = (max: number, clean = cleanText) => text(max, clean).check(z.minLength(1));

/** Not cleaned: of two old accounts that differ only by an invisible mark, the mark tells which is meant. */
export const typedUsername = requiredText(128, (typed) => typed.trim());

/** Absent, null and empty all mean the same. */
const emptyIfAbsent = z.pipe(
  z.nullish(z.string()),
  z.transform((value) => value ?? ''),
);
export const optional = <S extends z.ZodMiniType<string, string>>(schema: S) => z.pipe(emptyIfAbsent, schema);

/** Any number of lines. */
export const paragraphs = (max: number) => z.string().check(z.trim(), z.maxLength(max), manyLines);
export const remark = (max: number) => optional(paragraphs(max));

/** A code travels as one path segment. @public For the contracts of a team's own modules. */
export const code = (max: number) =>
  requiredText(max, cleanIdentifier).check(z.regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.:-]*$/u, problem('code')));

/** Numbers also arrive as text: from query strings, from inputs and from dictionary values. */
const numeric = z.pipe(
  z.union([z.number(), z.string()]),
  z.transform((value) => {
    const digits = String(value).length <= longestCleaned ? cleanNarrow(String(value)) : '';
    // Adding zero turns -0 into 0.
    return /^-?\d+$/.test(digits) ? Number(digits) + 0 : value;
  }),
);
export const integer = (min: number, max: number) =>
  z.pipe(z.pipe(numeric, z.int(problem('wholeNumber'))), z.number().check(z.gte(min), z.lte(max)));

export const oneOf = <const N extends number>(values: readonly N[]) => z.pipe(numeric, z.literal(values));

/** 1 enabled, 0 disabled. */
export const flag = oneOf([0, 1]);
/** @public For the contracts of a team's own modules. */
export const status = z._default(flag, 1);
export const sortOrder = z._default(integer(0, 999_999), 1);

export const id = z.pipe(
  z.pipe(z.union([z.string(), z.int()]), z.transform(String)),
  z.string().check(z.minLength(1), z.regex(/^[\w-]{0,64}$/)),
);
export const idParams = z.object({ id });

/** Several ids in one path segment, joined by commas. */
export const idList = z.pipe(
  z.pipe(
    z.string(),
    z.transform((joined): (string | number)[] => [...new Set(joined.split(','))]),
  ),
  z.array(id).check(z.maxLength(limits.idsInPath, problem('tooManyIds'))),
);

/** A set: order and repeats mean nothing. @public For the contracts of a team's own modules. */
export const idSet = z.array(id).check(
  z.maxLength(limits.idsInPath),
  z.overwrite((ids) => [...new Set(ids)].toSorted()),
);

/** As people copy it: in groups, in capitals, or in the full-width digits of a Chinese input method. */
export const oneTimeCode = text(40, (typed) =>
  cleanNarrow(typed)
    .toLowerCase()
    .replaceAll(/[\s\p{Dash}]/gu, ''),
);

export const currentPassword = z.string().check(z.minLength(1), z.maxLength(limits.passwordMax));
export const newPassword = z.string().check(z.minLength(limits.passwordMin), z.maxLength(limits.passwordMax));

export const nothing = z.null();
export const instant = z.string();
