/** The envelope's `code`. */
export const codes = {
  success: '00000',
  signInRefused: 'A0200',
  wrongCredentials: 'A0210',
  accessTokenInvalid: 'A0230',
  refreshTokenInvalid: 'A0231',
  captchaWrong: 'A0240',
  captchaExpired: 'A0242',
  otpRequired: 'A0250',
  otpWrong: 'A0251',
  forbidden: 'A0301',
  /** Also for two-factor sign-in that must be set up: consoles of every release hold their changes back at this code. */
  passwordChangeRequired: 'A0302',
  malformed: 'A0400',
  invalid: 'A0402',
  conflict: 'A0409',
  keyReused: 'A0422',
  tooManyRequests: 'A0502',
  /** A broken business rule, or with status 500 a fault of the server. */
  error: 'B0001',
  /** The database does not answer. The same request will succeed later. */
  unavailable: 'B0503',
  diskFull: 'B0507',
  noSuchEndpoint: 'C0113',
} as const;

export type Code = (typeof codes)[keyof typeof codes];

/** Other servers of this API answer 200, as text or as a number. */
export const isSuccess = (code: string | number) => code === codes.success || String(code) === '200';

/** The `data` of a refusal that concerns particular fields: a message for each. */
export interface FieldErrors {
  fields: Record<string, string>;
}

/** The `data` of a 404 for what is in the bin. The same request can succeed once that is restored. */
export interface InBin {
  binned: true;
}

/** The `data` of a `conflict` refusal: the record's form as it is now, and the fields that clash. */
export interface Conflict {
  current: Record<string, unknown>;
  conflicts: string[];
  /** With `exactBase`: the fields that someone else has already set to the very values sent. */
  agreed?: string[] | undefined;
  /** Who last changed each clashing field, and when, as far as the log still tells. */
  changedBy?: Record<string, { name: string; time: string }> | undefined;
}
