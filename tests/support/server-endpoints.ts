import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Endpoint } from '#contract/endpoint';
import { filesOfType } from '#contract/sheets/list-files';
import { types } from '#modules/index';

const contract = join(import.meta.dirname, '../../contract');
const files = readdirSync(contract).filter((file) => /^[\w-]+\.ts$/.test(file));
const modules: object[] = await Promise.all(files.map((file) => import(join(contract, file))));

const ofTypes = Object.fromEntries(
  types.flatMap((type) => [
    [`${type.definition.key}Api`, type.api],
    [`${type.definition.key}FileApi`, filesOfType(type).api],
  ]),
);

/** Every endpoint that the contract or a team's type declares, under a name like `userApi.create`. */
export const endpoints = [...modules, ofTypes]
  .flatMap((module) => Object.entries(module))
  .filter(([group]) => group.endsWith('Api'))
  .flatMap(([group, api]) =>
    Object.entries<Endpoint>(api).map(([name, endpoint]) => ({ name: `${group}.${name}`, endpoint })),
  );

export const paramsOf = ({ path }: Endpoint) => [...path.matchAll(/:(\w+)/g)].map(([, name = '']) => name);
