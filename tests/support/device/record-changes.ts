import { v7 as uuid } from 'uuid';

/** Makes changes to the records of a type as its pages queue them. Those after `create` take what it has made. */
export function changesTo({ key, resource }) {
  const change = (action, recordId, rest) => ({
    resource,
    recordId,
    action,
    context: {},
    label: 'Pole',
    needs: [],
    language: 'en',
    ...rest,
  });
  const path = `/records/${key}`;
  const call = ({ recordId }, name, body, sets) =>
    change('update', recordId, { method: 'POST', path: `${path}/${recordId}/${name}`, body, sets });
  return {
    create: (title, values = {}, id = uuid()) =>
      change('create', id, { method: 'POST', path, body: { id, title, ...values } }),
    update: ({ recordId }, base, values) =>
      change('update', recordId, { method: 'PUT', path: `${path}/${recordId}`, body: { ...values, base } }),
    comment: (record, text) => call(record, 'comments', { id: uuid(), text }, {}),
    finish: (record, base) => call(record, 'steps/finish', { base }, { state: 'done' }),
    remove: ({ recordId }) =>
      change('delete', recordId, { method: 'DELETE', path: `${path}/${recordId}`, body: { base: {} } }),
  };
}
