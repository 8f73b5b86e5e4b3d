import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, test } from 'vitest';
import { recordTypeApi } from '#contract/record-types';
import { recordTypeOf } from '#contract/records/record-type';
import { assetRegister, inspection, fromTemplate } from '#contract/records/templates';
import { api, network } from '../../../tests/msw/network';
import {
  address,
  answer,
  backEnd,
  choose,
  drawer,
  heading,
  renderApp,
  retype,
} from '../../../tests/support/console';
import {
  chooseCsv,
  confirmImport,
  expectPreview,
  takeNodeFiles,
} from '../../../tests/support/console-import';
import { expectListsStored, goOffline } from '../../../tests/support/console-offline';
import { designType, faultReports } from '../../../tests/support/record-types';
import { kinds } from './kinds';

const panel = () => within(screen.getByRole('tabpanel'));
const box = (name) => panel().getByRole('textbox', { name });
const stored = (admin, key) => admin.must(recordTypeApi.get, { params: { key } });

/** The designer, opened on the type or the way to start that has this name. */
async function openEditor(session, name) {
  const { user } = renderApp('/system/record-type', session);
  const press = async (label, role = 'button') => user.click(await screen.findByRole(role, { name: label }));
  await press(name);
  async function save(version) {
    await press('Save');
    await screen.findByText(new RegExp(`is saved as version ${version}`));
  }
  const select = (label, option) =>
    user.selectOptions(panel().getByRole('combobox', { name: label }), option);
  return { user, press, save, select };
}

/** It has a tab only on a narrow screen. */
async function openPreview(user) {
  const tab = screen.queryByRole('tab', { name: 'Preview' });
  if (tab) await user.click(tab);
  return within(screen.getByRole('region', { name: 'Preview' }));
}

test('a blank type gets fields, a condition and a role, and is in the menu once saved', async () => {
  const { admin, roles } = await backEnd();
  const { user, press, save, select } = await openEditor(admin, /^Blank/);
  await retype(user, box('Name'), 'Meter readings');

  await press('Fields', 'tab');
  await press('Choice');
  await user.paste('Seal');
  await user.click(box('Option 1'));
  await user.paste('Intact\nBroken\nIntact\n');
  await press('Long text');
  await user.paste('What happened');
  await select('Asked for', 'Depending on Seal');
  await user.click(panel().getByRole('checkbox', { name: 'Broken' }));

  await press('Access', 'tab');
  const [administrators, preset] = await panel().findAllByRole('combobox');
  expect(administrators).toHaveDisplayValue('Supervisor');
  await user.selectOptions(preset, 'Worker');
  await save(1);

  const { definition, grants } = await stored(admin, 'meter-readings');
  expect(definition.fields).toMatchObject([
    { id: 'name' },
    { id: 'seal', options: [{ value: 'intact' }, { value: 'broken' }] },
    { id: 'whatHappened', kind: 'longText', showIf: { field: 'seal', is: ['broken'] } },
  ]);
  expect(grants.find(({ roleId }) => roleId === roles.staff).actions).toEqual(['query', 'add', 'edit']);
  await screen.findByRole('link', { name: 'Meter readings' });
  expect(screen.queryByText(/Unsaved changes/)).toBeNull();
  expect(address()).toBe('/system/record-type?type=meter-readings');
});

test('the address names the open type, so that a reload returns to it', async () => {
  const { admin } = await backEnd();
  await designType(admin, faultReports);
  const { user } = renderApp('/system/record-type?type=faults', admin);
  await user.click(await screen.findByRole('button', { name: 'All record types' }));
  await waitFor(() => expect(address()).toBe('/system/record-type'));
  // The template of that name comes after it.
  await user.click((await screen.findAllByRole('button', { name: /^Fault reports/ }))[0]);
  await screen.findByRole('tabpanel');
  expect(address()).toBe('/system/record-type?type=faults');
});

test('the preview is the form itself, with its sections and conditions', async () => {
  const { admin } = await backEnd();
  const { user, press } = await openEditor(admin, /^Inspections/);
  const preview = await openPreview(user);
  expect(preview.getByRole('heading', { name: 'Findings' })).toBeVisible();
  expect(preview.queryByRole('textbox', { name: 'Defects' })).toBeNull();
  await user.click(preview.getByRole('radio', { name: 'Failed' }));
  expect(preview.getByRole('textbox', { name: 'Defects' })).toBeVisible();

  await user.click(screen.getAllByRole('radio', { name: '中文', hidden: true })[0]);
  await preview.findByRole('textbox', { name: '存在的问题' });
  await press('All record types');
  await heading('Record types');
});

test('a field of every kind can be added, previewed and saved', async () => {
  const { admin } = await backEnd();
  await designType(admin, assetRegister);
  const { user, press, save, select } = await openEditor(admin, /^Blank/);
  await retype(user, box('Name'), 'Everything');
  await press('Fields', 'tab');
  const palette = within(screen.getByRole('region', { name: 'Add to the form' })).getAllByRole('button');
  for (const [at, kind] of kinds.entries()) {
    await user.click(palette[at]);
    await user.paste(`My ${kind}`);
    if (kind === 'link') await select('Links to', 'Assets');
    if (kind === 'choice')
      await select('Options', await panel().findByRole('option', { name: 'Dictionary: Gender' }));
  }
  const preview = await openPreview(user);
  for (const kind of kinds) expect(await preview.findByText(`My ${kind}`)).toBeVisible();
  await press('Access', 'tab');
  await user.selectOptions((await panel().findAllByRole('combobox')).at(-1), 'Worker');
  await panel().findByText(/may not view Assets, so it has nothing to link to/);
  await save(1);
  expect((await stored(admin, 'everything')).definition.fields.map(({ kind }) => kind)).toEqual([
    'text',
    ...kinds,
  ]);
});

test('a mistake stops the save and is shown where it is, as is the server’s refusal', async () => {
  const { admin } = await backEnd();
  const type = await designType(admin, faultReports);
  for (const title of ['Leak', 'leak']) await admin.must(type.api.create, { body: { title } });
  const { user, press } = await openEditor(admin, /^Fault reports 2 fields/);

  await press('Number');
  await press('General', 'tab');
  await press('Save');
  await waitFor(() => expect(box('Label')).toHaveFocus());
  expect(box('Label')).toBeInvalid();
  await user.paste('Depth');

  await press(/^Title Text/);
  await press('No two records alike', 'checkbox');
  await press('Save');
  await panel().findByText(/Title cannot be unique while records share a value/);
  expect((await stored(admin, 'faults')).version).toBe(1);
});

test('an ambiguous number and too many options are refused as typed, and a condition forgets options that are gone', async () => {
  const { admin } = await backEnd();
  const { user, press, select } = await openEditor(admin, /^Blank/);
  await retype(user, box('Name'), 'Pumps');
  await press('Fields', 'tab');
  await press('Choice');
  await user.paste('Depot');
  await user.click(box('Option 1'));
  await user.paste([...Array(501).keys()].join('\n'));
  await screen.findByText(/500 options at most.* This would make 501, so none was added/);
  await user.paste('North\nSouth');

  await press('Number');
  await user.paste('Flow');
  await retype(user, box('Highest'), '1,000');
  expect(panel().getByText(/could mark thousands or decimals/)).toBeVisible();
  await retype(user, box('Highest'), '1 000');
  await select('Asked for', 'Depending on Depot');
  await press('North', 'checkbox');

  await press(/^Depot Choice/);
  await select('Options', await panel().findByRole('option', { name: 'Dictionary: Gender' }));
  expect(panel().getByText('Choose the values at which it is shown')).toBeVisible();
});

test('a saved field keeps its kind and id, is archived with its values, and comes back', async () => {
  const { admin } = await backEnd();
  const type = await designType(admin, faultReports);
  const { id } = await admin.must(type.api.create, { body: { title: 'Leak', notes: 'At the valve' } });
  const { user, press, save } = await openEditor(admin, /^Fault reports 2 fields/);

  await press(/^Notes Long text/);
  expect(panel().getByRole('combobox', { name: 'Kind' })).toBeDisabled();
  await retype(user, box('Label'), 'Remarks');
  await press('Archive');
  await save(2);
  expect(await admin.must(type.api.get, { params: { id } })).not.toHaveProperty('notes');

  await press('Bring back Remarks');
  await save(3);
  expect(await admin.must(type.api.get, { params: { id } })).toMatchObject({ notes: 'At the valve' });
});

test('a field moved by keyboard is announced, joins the section above it, and can be moved back by Undo', async () => {
  const { admin } = await backEnd();
  await designType(admin, fromTemplate(inspection, []));
  const { user, press, save } = await openEditor(admin, /^Inspections 8 fields/);
  const sectionOfInspector = async () =>
    (await stored(admin, 'inspections')).definition.fields.find(({ id }) => id === 'inspector').section;

  await press('Move Inspector');
  await user.keyboard('{ArrowDown}');
  expect(screen.getByText('Inspector is now 5 of 11, below Findings.')).toBeInTheDocument();
  expect(screen.getByRole('button', { name: 'Move Inspector' })).toHaveFocus();
  await press('Undo');
  expect(screen.queryByText(/Unsaved changes/)).toBeNull();

  await press('Move Inspector');
  await user.keyboard('{ArrowDown}');
  await save(2);
  expect(await sectionOfInspector()).toBe('findings');
});

test('a new state and step can be granted in the save that makes them', async () => {
  const { admin, roles } = await backEnd();
  await designType(admin, faultReports);
  const { user, press, save } = await openEditor(admin, /^Fault reports 2 fields/);
  await press('Workflow', 'tab');
  await press('Add state');
  await user.paste('Cancelled');
  await press('The work is over', 'checkbox');
  expect(panel().getByText('No step leads to Cancelled.')).toBeVisible();
  await press('Add step');
  await user.paste('Call off');
  await press('Closed to the record’s author', 'checkbox');
  await press('Notes', 'checkbox');
  await press('Access', 'tab');
  await user.click((await panel().findAllByRole('checkbox', { name: /: Call off$/ })).at(-1));
  await save(2);

  const { definition, grants } = await stored(admin, 'faults');
  expect(definition.workflow.steps.at(-1)).toMatchObject({
    id: 'callOff',
    from: ['open'],
    to: 'cancelled',
    notAuthor: true,
    requires: ['notes'],
  });
  expect(grants.find(({ roleId }) => roleId === roles.staff).actions).toEqual(['query', 'callOff']);
});

test('a colleague’s save is merged with what was typed, and neither is lost', async () => {
  const { admin } = await backEnd();
  await designType(admin, faultReports);
  const { user, press, save } = await openEditor(admin, /^Fault reports 2 fields/);
  await press('Number');
  await user.paste('Depth');
  const theirs = { id: 'depth', kind: 'text', label: { en: 'How deep' } };
  await designType(admin, { ...faultReports, fields: [theirs, ...faultReports.fields] });

  await press('Save');
  await screen.findByText(/version 2 was saved meanwhile/);
  await save(3);
  const { fields } = (await stored(admin, 'faults')).definition;
  expect(fields.map(({ id, kind }) => `${id} ${kind}`)).toEqual([
    'depth text',
    'title text',
    'notes longText',
    'depth2 number',
  ]);
});

test('a double tap whose answer is lost makes the type once', async () => {
  const { admin, server } = await backEnd();
  const { user } = await openEditor(admin, /^Assets/);
  async function loseAnswer({ request }) {
    const headers = Object.fromEntries(request.headers);
    await server.app.inject({
      method: 'POST',
      url: new URL(request.url).pathname,
      headers,
      payload: await request.text(),
    });
    return HttpResponse.error();
  }
  network.use(http.post(api('/record-types'), loseAnswer, { once: true }));
  await user.dblClick(screen.getByRole('button', { name: 'Save' }));
  await screen.findByText('Assets is saved as version 1.');
  expect(await admin.must(recordTypeApi.list)).toMatchObject([{ version: 1 }]);
});

test('offline the draft stays and cannot be saved, and leaving it asks first', async () => {
  const { admin } = await backEnd();
  const { user, press } = await openEditor(admin, /^Blank/);
  await retype(user, box('Name'), 'Pumps');
  await goOffline();
  expect(screen.getByText(/Saving needs a connection/)).toBeVisible();
  expect(screen.getByRole('button', { name: 'Save' })).toBeDisabled();
  await press('All record types');
  await answer(user, 'Keep editing');
  await waitFor(() => expect(box('Name')).toHaveValue('Pumps'));
});

test('a name that another type has is pointed out, also in the language that is not shown', async () => {
  const { admin } = await backEnd();
  await designType(admin, assetRegister);
  const { user, press } = await openEditor(admin, /What we own/);
  await screen.findByText(/^Another type is called Assets too/);
  await press('General', 'tab');
  await retype(user, box('Name'), 'Tools');
  expect(await screen.findByText(/^Another type is called 资产台账 too/)).toBeVisible();
});

test('a spreadsheet’s columns become fields and its rows records, whatever the fields are then called', async () => {
  const { admin } = await backEnd();
  await takeNodeFiles();
  const { user, press } = await openEditor(admin, /^From a spreadsheet/);
  await expectListsStored();
  const dialog = await drawer('From a spreadsheet');
  chooseCsv(dialog, 'Pump,Serial,Depot,Due,Old', 'P1,11,North,2026-01-31,x', 'P2,12,North,,y');
  await user.selectOptions(await dialog.findByRole('combobox', { name: 'Kind of Serial' }), 'Text');
  await user.selectOptions(dialog.getByRole('combobox', { name: 'Kind of Old' }), 'Leave out');
  await press('Continue');
  await press(/^Due Date/);
  await retype(user, box('Label'), 'Next service');
  await press('Save');

  const importing = await drawer(/^Import /);
  await expectPreview(importing, 2, 0, 0, 0);
  await confirmImport(user, importing);
  const { api: calls } = recordTypeOf(await stored(admin, 'list'));
  expect((await admin.must(calls.page, { query: { field: 'pump' } })).list).toMatchObject([
    { pump: 'P1', serial: '11', depot: 'north', nextService: '2026-01-31' },
    { pump: 'P2', serial: '12', depot: 'north', nextService: null },
  ]);
});

test('a bad file is explained, and a file with a saved type’s key opens as an edit of it', async () => {
  const { admin } = await backEnd();
  await designType(admin, faultReports);
  await takeNodeFiles();
  const { user } = renderApp('/system/record-type', admin);
  const input = await screen.findByLabelText(/From a JSON file/);
  const open = (text) => fireEvent.change(input, { target: { files: [new File([text], 'type.json')] } });

  for (const [text, message] of [
    ['{"key":', /is not a JSON file/],
    ['[]', /does not hold a record type/],
    [
      JSON.stringify({ ...faultReports, fields: [{ id: 'a', kind: 'colour' }] }),
      /cannot be opened. fields.0/,
    ],
    [JSON.stringify(faultReports).replace('longText', 'date'), /The kind of value in “Notes” cannot change/],
  ]) {
    open(text);
    expect(await screen.findByText(message)).toBeVisible();
  }
  open(JSON.stringify({ ...faultReports, fields: faultReports.fields.slice(0, 1) }));
  await screen.findByRole('button', { name: 'Bring back Notes' });
  await user.click(screen.getByRole('button', { name: 'Save' }));
  await screen.findByText(/is saved as version 2/);
});

test('a type is archived and brought back from the list', async () => {
  const { admin } = await backEnd();
  await designType(admin, assetRegister);
  const { user } = renderApp('/system/record-type', admin);
  await choose(user, 'More for Assets', 'Archive');
  await answer(user, 'Archive');
  await screen.findByRole('button', { name: /^Assets Archived/ });
  await choose(user, 'More for Assets', 'Bring back');
  expect(await screen.findByRole('button', { name: /^Assets 10 fields · Version 3/ })).toBeVisible();
});

test('of a coded type, only who gets it can be changed', async () => {
  const { admin, server, roles } = await backEnd();
  await designType(admin, faultReports);
  await server.db.updateTable('recordTypes').set({ coded: 1 }).execute();
  const { user, press, save } = await openEditor(admin, /^Fault reports Coded/);
  await user.selectOptions((await panel().findAllByRole('combobox')).at(-1), 'Read only');
  await press('Fields', 'tab');
  await press(/^Notes Long text/);
  expect(box('Label')).toBeDisabled();
  await save(1);
  expect((await stored(admin, 'faults')).grants.find(({ roleId }) => roleId === roles.staff).actions).toEqual(
    ['query'],
  );
});
