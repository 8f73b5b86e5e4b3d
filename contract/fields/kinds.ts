import {
  type FilesField,
  filesKind,
  type PhotosField,
  photosKind,
  type SignatureField,
  signatureKind,
} from './attachments';
import { type BooleanField, booleanKind } from './boolean';
import { type ChoiceField, choiceKind } from './choice';
import { type DateField, dateKind } from './date';
import { type DateTimeField, dateTimeKind } from './date-time';
import { type DepartmentField, departmentKind } from './department';
import { type EmailField, emailKind } from './email';
import type { Kind } from './kind';
import { type LinkField, linkKind } from './link';
import { type LocationField, locationKind, type Position } from './location';
import { type LongTextField, longTextKind } from './long-text';
import { type NumberField, numberKind } from './number';
import { type PhoneField, phoneKind } from './phone';
import { type TextField, textKind } from './text';
import { type UserField, userKind } from './user';

// A new kind takes a file in this folder, its entries here, and a file with its controls in src/fields.

export type Field =
  | TextField
  | LongTextField
  | EmailField
  | PhoneField
  | NumberField
  | BooleanField
  | DateField
  | DateTimeField
  | ChoiceField
  | UserField
  | DepartmentField
  | LinkField
  | PhotosField
  | FilesField
  | SignatureField
  | LocationField;

const kinds = {
  text: textKind,
  longText: longTextKind,
  email: emailKind,
  phone: phoneKind,
  number: numberKind,
  boolean: booleanKind,
  date: dateKind,
  dateTime: dateTimeKind,
  choice: choiceKind,
  user: userKind,
  department: departmentKind,
  link: linkKind,
  photos: photosKind,
  files: filesKind,
  signature: signatureKind,
  location: locationKind,
} satisfies { [F in Field as F['kind']]: Kind<F, unknown> };

export const kindOf = (field: Field): Kind<Field, unknown> => kinds[field.kind];

type Chosen<F> = F extends { options: readonly { value: infer Value }[] }
  ? Value
  : F extends { highestValue: number }
    ? number
    : string;

/** The kinds whose value is not a string. */
interface Values<F> {
  number: number;
  boolean: boolean;
  choice: Chosen<F>;
  location: Position;
}

type One<F extends Field> = F['kind'] extends keyof Values<F> ? Values<F>[F['kind']] : string;

type NeverNull =
  | { kind: 'text' | 'longText' | 'email' | 'phone' | 'boolean' }
  | { kind: string; required: true; showIf?: undefined };

/** The type of a field's value. */
export type ValueOf<F extends Field> = F extends { multiple: true } | { kind: 'photos' | 'files' }
  ? One<F>[]
  : F extends NeverNull
    ? One<F>
    : F extends { kind: 'choice'; default: '' }
      ? One<F>
      : One<F> | null;
