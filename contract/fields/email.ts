import * as z from 'zod/mini';
import { text } from '../fields';
import { problem } from '../problem';
import { cleanEmail } from '../text/email';
import type { Kind } from './kind';
import { type TextOptions, textual } from './text';

export interface EmailField extends TextOptions {
  kind: 'email';
}

/** The longest address that mail can be sent to (RFC 5321). */
const longestEmail = 254;

export const emailAddress = text(longestEmail, cleanEmail).check(
  z.regex(/^([^\s@<>,;:]+@[\p{L}\p{M}\p{N}_-]+(\.[\p{L}\p{M}\p{N}_-]+)+)?$/u, problem('email')),
);

export const emailKind: Kind<EmailField, string> = { ...textual, schema: () => emailAddress };
