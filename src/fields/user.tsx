import type { UserField } from '#contract/fields/user';
import { PersonPicker } from './person-picker';
import { referenceControls } from './reference';

export const userControls = referenceControls<UserField>(({ field: _field, ...picker }) => (
  <PersonPicker {...picker} />
));
