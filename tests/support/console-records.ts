import { screen, waitFor } from '@testing-library/react';
import { expect } from 'vitest';
import { recheckAccount } from '@/sync/lifecycle';
import { backEnd } from './console';
import * as definitions from './field-work';
import { designType } from './record-types';
import { types } from './vehicle-types';

/** A server with depots and vehicles, which between them have the kinds of field that hold no files. */
export async function fleet() {
  const stage = await backEnd();
  for (const { definition } of types) await designType(stage.admin, definition);
  return stage;
}

/** A server with poles and repairs, and Kim, who may add both and finish a repair. */
export async function fieldWork(changes = {}) {
  const stage = await backEnd();
  const { admin } = stage;
  const poles = await designType(admin, definitions.poles);
  const definition = { ...definitions.repairs, ...changes };
  const repairs = await designType(admin, definition);
  const kim = await stage.signedIn({ username: 'kim', perms: definitions.workerPerms });
  const step = (who, id, name, body = {}) => who.must(repairs.api.step, { params: { id, step: name }, body });
  return {
    ...stage,
    poles,
    repairs,
    definition,
    kim,
    step,
    report: async (title, fields = {}, who = kim) =>
      (await who.must(repairs.api.create, { body: { title, ...fields } })).id,
    stored: (id) => admin.must(repairs.api.get, { params: { id } }),
    /** Saves the next version of repairs, and has the open console hear of it. */
    redesign: async (next) => {
      await designType(admin, { ...definition, ...next });
      await recheckAccount();
    },
  };
}

export const press = async (user, name, scope = screen) =>
  user.click(await scope.findByRole('button', { name }));

export const expectNoDialog = () => waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());
