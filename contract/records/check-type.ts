import { type Field, kindOf } from '../fields/kinds';
import { schemaOf } from '../fields/schema';
import { defaultOf, isSortable, isUnique } from '../fields/values';
import { isOwnResource } from '../own-module';
import type { Description } from './description';

type Checked = Pick<Description, 'titleField' | 'order'> & {
  key: string;
  fields: readonly (Field & { archived?: boolean })[];
};

/** Survives the way to a column's name and back, and leaves room for a suffix within PostgreSQL's 63 bytes. */
const isUsableId = (id: string) => /^[a-z][a-z\d]*([A-Z][a-z\d]+)*$/.test(id) && id.length <= 30;

/** What every row, write or stored text has besides its fields. */
const takenInRows =
  /^(id|deptId|createBy|createTime|updateTime|names|pinyin|base|exactBase|pending|saved|descendants|root|constructor|.*(Fold|Pinyin))$/;

/** PostgreSQL gives every table these columns. */
const takenInTables = /^([cx]m(in|ax)|ctid|tableoid)$/;

/** The page's other messages go by these names. */
const takenInMessages = /^(plural|subtitle|search|create|update|delete|emptyTitle|emptyHint)$/;

/** What a list's query, or the address of its page, has besides its filters. */
const takenInQueries = /^(pageNum|pageSize|keywords|field|direction|tz|page|size|sort|order|title|add)$/;

/** A type's page is at its key, so that cannot be one of these. */
const takenPaths = /^(login|redirect|dashboard|profile|my-notice|chat)$/;

/** A unique text is indexed, and PostgreSQL caps the size of what is. */
const longestUnique = 100;

/** The first mistake in a field, if it has any. `earlier` are the fields above it. */
function mistakeIn(field: Field, earlier: readonly Field[]) {
  const { id, showIf } = field;
  if (!isUsableId(id))
    return 'needs an id in camelCase, of at most 30 letters and digits, with a small letter or a digit after each capital';
  const taken = [takenInRows, takenInTables, takenInMessages, ...(field.filtered ? [takenInQueries] : [])];
  if (taken.some((names) => names.test(id))) return 'has an id that is reserved';
  if (earlier.some((other) => other.id === id)) return 'is there twice';
  if (showIf && !earlier.some((other) => other.id === showIf.field))
    return `depends on ${showIf.field}, which is not a field above it`;
  if (field.filtered && !kindOf(field).filter) return 'is of a kind that has no filter';
  if (field.kind === 'choice' && Boolean(field.options?.length) === Boolean(field.dictionary))
    return 'needs either options or a dictionary';
  const values = field.kind === 'choice' ? (field.options ?? []).map(({ value }) => value) : [];
  if (!values.every(Number.isInteger) && values.some((value) => typeof value !== 'string'))
    return 'needs options whose values are all texts or all whole numbers';
  if (field.kind === 'link' && !isOwnResource(field.to)) return 'can link only to a team’s own list';
  if (
    isUnique(field) &&
    (field.kind === 'longText' || ('maxLength' in field && Number(field.maxLength) > longestUnique))
  )
    return `can be unique only up to ${longestUnique} characters`;
  const given = defaultOf(field);
  if (given !== undefined && !schemaOf(field).safeParse(given).success)
    return 'has a default that it would refuse';
  return undefined;
}

/** Throws the first mistake in a team's definition of a list, naming the list and the field. */
export function checkType({ key, fields, titleField, order }: Checked) {
  const refuse = (mistake: string) => {
    throw new Error(`The type ${key}: ${mistake}.`);
  };
  if (!/^[a-z][a-z\d]*(-[a-z\d]+)*$/.test(key) || key.length > 20)
    refuse('its key takes up to 20 lower-case letters, digits and hyphens');
  if (takenPaths.test(key)) refuse('its key is the path of a built-in page');

  const current = fields.filter(({ archived }) => !archived);
  for (const [at, field] of fields.entries()) {
    const above = fields.slice(0, at).filter((one) => one.id === field.id || field.archived || !one.archived);
    const mistake = mistakeIn(field, above);
    if (mistake) refuse(`the field ${field.id} ${mistake}`);
  }

  const title = current.find(({ id }) => id === titleField);
  if (title?.kind !== 'text' || !title.required || title.showIf)
    refuse('its titleField must be a text that is always required');
  const sortable = ['createTime', 'updateTime', ...current.filter(isSortable).map(({ id }) => id)];
  if (order && !sortable.includes(order.field)) refuse(`it cannot be ordered by ${order.field}`);
}
