import { createHash } from 'node:crypto';
import { v7 as uuid } from 'uuid';
import { attachmentApi } from '#contract/attachments';
import type { Values } from '#contract/fields/values';
import { recordTypeApi } from '#contract/record-types';
import type { TypeDefinition } from '#contract/records/definition';
import { type RecordType, recordTypeOf } from '#contract/records/record-type';
import { assetRegister, faultReport, inspection } from '#contract/records/templates';
import { day, minute } from '../clock';
import { chance } from './chance';
import type { Company } from './company';
import { assets, faults, inspections, type Tag, type Turn } from './field-data';
import type { Known } from './organisation';
import { drawPhoto, drawSignature } from './pictures';
import type { Deed, Stage } from './stage';

const hour = 60 * minute;

const categories = [
  { value: 'pump', label: { en: 'Pump', zh: '水泵' } },
  { value: 'valve', label: { en: 'Valve', zh: '阀门' } },
  { value: 'hydrant', label: { en: 'Hydrant', zh: '消火栓' } },
  { value: 'tank', label: { en: 'Tank', zh: '水箱' } },
];

const typeOf = (definition: TypeDefinition) => recordTypeOf({ definition, version: 1 });

const types = {
  faults: typeOf(faultReport),
  // The example module has the template's key.
  inspections: typeOf({ ...inspection, key: 'rounds' }),
  assets: typeOf({
    ...assetRegister,
    fields: assetRegister.fields.map((field) =>
      field.id === 'category' ? { ...field, options: categories } : field,
    ),
  }),
};

const working = ['add', 'edit', 'finish'];
const leading = [...working, 'assign', 'approve', 'return'];

/** By role, what it may do with work and with assets. */
const actionsOf: Record<string, [work: string[], assets: string[]]> = {
  TECH: [working, ['query']],
  LEAD: [leading, ['add', 'edit']],
  MANAGER: [
    [...leading, 'delete', 'import', 'export'],
    ['add', 'edit', 'delete', 'import', 'export'],
  ],
  AUDITOR: [['export'], ['export']],
};

/** Gets a width in pixels. */
type Drawing = (width: number) => Buffer;

/** A place near a made-up harbour, out at sea. */
function placeOf(tag: Tag) {
  const dice = chance(tag);
  return { lat: 30.5 + dice.fraction() / 20, lng: 124 + dice.fraction() / 20, accuracy: 6 };
}

/** The three record types, the assets, and a week of work on them that ends at `end`. */
export function* fieldWork(stage: Stage, { known }: Company, end: number): Generator<Deed> {
  const assetIds = new Map<Tag, string>();

  async function design(type: RecordType) {
    const roles = await stage.db.selectFrom('roles').select(['id', 'code']).execute();
    const grants = roles.flatMap(({ id, code }) => {
      const actions = actionsOf[code]?.[type.workflow ? 0 : 1];
      return actions ? { roleId: id, actions } : [];
    });
    await stage.call(known('admin'), recordTypeApi.create, { body: { ...type.definition, grants } });
  }

  /** As a device does it: the record first, and then each file with its thumbnail. */
  async function add(by: Known, { api }: RecordType, values: Values, drawings: Record<string, Drawing>) {
    const files = Object.entries(drawings).map(([field, draw]) => ({ field, draw, id: uuid() }));
    const held = files.map(({ field, id }) => [field, field === 'signature' ? id : [id]] as const);
    const record = await stage.call(known(by), api.create, {
      body: { ...values, ...Object.fromEntries(held) },
    });
    for (const { field, draw, id } of files) {
      const [full, thumbnail] = [draw(800), draw(240)];
      const bytes = Buffer.concat([full, thumbnail]);
      const sha256 = createHash('sha256').update(bytes).digest('hex');
      const about = { name: `${field}.png`, size: full.length, thumbnailSize: thumbnail.length, sha256 };
      const piece = {
        params: { id },
        query: { offset: 0 },
        file: new File([bytes], about.name),
        fields: { about },
      };
      await stage.call(known(by), attachmentApi.sendPiece, piece);
    }
    return record.id;
  }

  function take({ api }: RecordType, id: string, turn: Turn) {
    const [who, params] = [known(turn[0]), { id }];
    switch (turn[1]) {
      case 'assign':
        return stage.call(who, api.assign, { params, body: { assigneeId: known(turn[2]).id } });
      case 'comment':
        return stage.call(who, api.comment, { params, body: { text: turn[2] } });
      case 'repair':
        return stage.call(who, api.update, { params, body: { repair: turn[2] } });
      default:
        return stage.call(who, api.step, { params: { id, step: turn[1] }, body: { reason: turn[2] } });
    }
  }

  function* story(
    type: RecordType,
    hoursAgo: number,
    turns: Turn[],
    create: () => Promise<string>,
  ): Generator<Deed> {
    const start = end - hoursAgo * hour;
    let id = '';
    yield [start, async () => (id = await create())];
    for (const [at, turn] of turns.entries())
      yield [start + (at + 1) * 113 * minute, () => take(type, id, turn)];
  }

  const photoOf =
    (tag: Tag, seed: string, leaking = false): Drawing =>
    (width) =>
      drawPhoto({ subject: assets[tag].kind, leaking, seed }, width);

  for (const [at, type] of [types.assets, types.faults, types.inspections].entries())
    yield [end - 12 * day + at * 20 * minute, () => design(type)];

  for (const [at, tag] of (Object.keys(assets) as Tag[]).entries()) {
    const { name, kind, by } = assets[tag];
    const values = {
      name,
      tag,
      category: kind,
      installed: `${2008 + at}-0${1 + (at % 9)}-15`,
      location: placeOf(tag),
    };
    const register = async () =>
      assetIds.set(tag, await add(by, types.assets, values, { photos: photoOf(tag, tag) }));
    yield [end - 11 * day + at * 50 * minute, register];
  }

  for (const { hoursAgo, by, asset, leaking, turns = [], ...values } of faults) {
    const photos = photoOf(asset, values.title, leaking);
    const report = () =>
      add(by, types.faults, { ...values, asset: assetIds.get(asset), location: placeOf(asset) }, { photos });
    yield* story(types.faults, hoursAgo, turns, report);
  }

  for (const { hoursAgo, by, asset, defects, turns = [] } of inspections) {
    const values = {
      site: assets[asset].name,
      result: defects ? 'fail' : 'pass',
      defects,
      madeSafe: Boolean(defects),
    };
    const drawings = {
      photos: photoOf(asset, `${by} ${asset}`),
      signature: (width: number) => drawSignature(by, width),
    };
    const inspect = () => add(by, types.inspections, { ...values, asset: assetIds.get(asset) }, drawings);
    yield* story(types.inspections, hoursAgo, turns, inspect);
  }
}
