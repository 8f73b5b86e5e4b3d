import * as z from 'zod/mini';
import { text } from '../fields';
import { problem } from '../problem';
import { cleanPhone } from '../text/phone';
import type { Kind } from './kind';
import { type TextOptions, textual } from './text';

export interface PhoneField extends TextOptions {
  kind: 'phone';
}

export const phoneNumber = text(40, cleanPhone).check(z.regex(/^(\+?\d{6,15})?$/, problem('mobile')));

export const phoneKind: Kind<PhoneField, string> = { ...textual, schema: () => phoneNumber };
