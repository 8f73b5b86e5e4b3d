import type * as z from 'zod/mini';
import { type Code, codes, type FieldErrors } from '#contract/codes';
import { type Language, say, type Wording } from '#contract/language';
import { fieldProblems, problems } from '#contract/problems';

interface Details {
  data?: (language: Language) => unknown;
  retryAfterSeconds?: number;
}

/** A "no" that the caller is meant to read. Thrown inside a transaction, it also undoes the write. */
export class Refusal extends Error {
  readonly status: number;
  readonly code: Code;
  readonly wording: Wording;
  readonly details: Details;

  constructor(status: number, code: Code, wording: Wording, details: Details = {}) {
    super(wording.en);
    this.status = status;
    this.code = code;
    this.wording = wording;
    this.details = details;
  }
}

/** Lets the console show the message beside that field. */
export const atField = (field: string, wording: Wording): Details => ({
  data: (language): FieldErrors => ({ fields: { [field]: say(wording, language) } }),
});

export const invalidField = (field: string, wording: Wording) =>
  new Refusal(400, codes.invalid, wording, atField(field, wording));

export const malformed = (wording: Wording) => new Refusal(400, codes.malformed, wording);

export const ruleBroken = (wording: Wording) => new Refusal(400, codes.error, wording);

export const notFound = (wording: Wording) => new Refusal(404, codes.error, wording);

export const forbidden = (wording: Wording, field?: string) =>
  new Refusal(403, codes.forbidden, wording, field ? atField(field, wording) : {});

export const tooManyRequests = (wording: Wording, retryAfterSeconds: number) =>
  new Refusal(429, codes.tooManyRequests, wording, { retryAfterSeconds });

/**
 * The details of a 429 that means only that the server has no room just now, so the console may wait and try again
 * unasked. Any other 429, such as one for wrong passwords, has a reason that the user must read.
 */
export const noRoom = (retryAfterSeconds: number) => ({ retryAfterSeconds, data: () => ({ busy: true }) });

/** For whoever wrote the request: the whole place, such as `fields.2.label`, and the JSON type that belongs there. */
function messageFor(issue: z.core.$ZodIssue, language: Language) {
  const [problem] = Object.values(fieldProblems([issue], language));
  const wanted =
    issue.code === 'invalid_type' && problem === say(problems.invalid, language) && issue.expected;
  const hint = wanted ? say({ en: ` (expected: ${wanted})`, zh: `（应为 ${wanted}）` }, language) : '';
  return [issue.path.join('.'), problem].filter(Boolean).join(': ') + hint;
}

/** The value as the schema normalises it, or a refusal that names each bad field. */
export function validated<S extends z.ZodMiniType>(schema: S, value: unknown): z.output<S> {
  const parsed = schema.safeParse(value, { reportInput: true });
  if (parsed.success) return parsed.data;

  const { issues } = parsed.error;
  const [first] = issues as [z.core.$ZodIssue];
  throw new Refusal(
    400,
    codes.invalid,
    { en: messageFor(first, 'en'), zh: messageFor(first, 'zh-cn') },
    { data: (language): FieldErrors => ({ fields: fieldProblems(issues, language) }) },
  );
}
