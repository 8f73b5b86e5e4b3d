import type { Among, FieldBase, Kind, Repeatable } from './kind';
import { referring } from './link';

/** The id of a user. */
export interface UserField extends FieldBase, Repeatable {
  kind: 'user';
  default?: 'me';
  among?: Among;
}

export const userKind: Kind<UserField, string> = {
  ...referring(() => 'users'),
  resolveDefault: (field, author) => field.default && author.userId,
};
