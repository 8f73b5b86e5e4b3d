import * as z from 'zod/mini';
import { limits } from './limits';
import { type MenuForm, menuForm, type MenuType, menuTypes } from './menus';
import { problem } from './problem';

// What each type of menu row needs of its fields. The form and the server both check it.

const { page, directory, link, button } = menuTypes;

const isPath = (path: string) =>
  path
    .replace(/^\//, '')
    .split('/')
    .every((segment) => /^:?[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(segment));

/** A web address with its host, or a mail or phone link with someone to reach or something to say. */
function isAddress(address: string) {
  if (!/^https?:\/\/[^\s/]/i.test(address)) return /^(mailto:([^@?]+@[^@?]|\?\w+=.)|tel:.*\d)/i.test(address);
  try {
    return /^[\w[]/.test(new URL(address).hostname);
  } catch {
    return false;
  }
}

const rule = (
  field: keyof MenuForm,
  name: Parameters<typeof problem>[0],
  types: MenuType[],
  holds: (form: MenuForm) => unknown,
) =>
  z.refine<MenuForm>((form) => !types.includes(form.type) || holds(form), {
    ...problem(name),
    path: [field],
  });

/** The rules for a new row, or for an edit of `stored`, whose path or address may predate them and can stay. */
export function checkedMenuForm(stored?: MenuForm) {
  const isKept = ({ type, routePath }: MenuForm) => type === stored?.type && routePath === stored.routePath;
  return menuForm.check(
    rule('routeName', 'required', [page], (form) => form.routeName),
    rule('component', 'required', [page], (form) => form.component),
    rule('routePath', 'required', [page, directory, link], (form) => form.routePath),
    rule('routePath', 'path', [page, directory], (form) => isKept(form) || isPath(form.routePath)),
    rule(
      'routePath',
      'longPath',
      [page, directory],
      (form) => isKept(form) || form.routePath.length <= limits.menuPath,
    ),
    rule('routePath', 'address', [link], (form) => isKept(form) || isAddress(form.routePath)),
    rule(
      'redirect',
      'fullPath',
      [directory],
      ({ redirect }) => !redirect || (redirect.startsWith('/') && isPath(redirect)),
    ),
    rule('perm', 'required', [button], (form) => form.perm),
  );
}
