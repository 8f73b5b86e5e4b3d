import type { Field } from '#contract/fields/kinds';
import { filesControls, photosControls, signatureControls } from './attachments/controls';
import { booleanControls } from './boolean';
import { choiceControls } from './choice';
import type { Controls } from './controls';
import { dateControls } from './date';
import { dateTimeControls } from './date-time';
import { departmentControls } from './department';
import { emailControls } from './email';
import { linkControls } from './link';
import { locationControls } from './location';
import { longTextControls } from './long-text';
import { numberControls } from './number';
import { phoneControls } from './phone';
import { textControls } from './text';
import { userControls } from './user';

const controls = {
  text: textControls,
  longText: longTextControls,
  email: emailControls,
  phone: phoneControls,
  number: numberControls,
  boolean: booleanControls,
  date: dateControls,
  dateTime: dateTimeControls,
  choice: choiceControls,
  user: userControls,
  department: departmentControls,
  link: linkControls,
  photos: photosControls,
  files: filesControls,
  signature: signatureControls,
  location: locationControls,
} satisfies { [F in Field as F['kind']]: Pick<Controls<F, never>, 'Input'> };

export const controlsOf = (field: Field) => controls[field.kind] as Controls<Field, unknown>;
