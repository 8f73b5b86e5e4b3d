import { recordTypeApi } from '#contract/record-types';
import { recordTypeOf } from '#contract/records/record-type';
import { defaultWorkflow } from '#contract/records/workflow';

/** A small type with the default workflow. */
export const faultReports = {
  key: 'faults',
  name: { en: 'Fault reports', zh: '故障报告' },
  noun: { en: 'fault report', zh: '故障报告' },
  titleField: 'title',
  fields: [
    { id: 'title', kind: 'text', label: { en: 'Title', zh: '标题' }, required: true },
    { id: 'notes', kind: 'longText', label: { en: 'Notes', zh: '说明' } },
  ],
  workflow: defaultWorkflow,
};

/**
 * Saves a definition as `designer`, a session of `scene`, as a new type or as the next version of one. Returns the
 * type as it then is, with its `api`.
 *
 * @example
 * const faults = await designType(admin, faultReports);
 * const kim = await signedIn({ username: 'kim', perms: ['query', 'add'].map(faults.permission) });
 */
export async function designType(designer, body) {
  const params = { key: body.key };
  const exists = (await designer.call(recordTypeApi.get, { params })).status === 200;
  await designer.must(exists ? recordTypeApi.update : recordTypeApi.create, { params, body });
  return recordTypeOf(await designer.must(recordTypeApi.get, { params }));
}
