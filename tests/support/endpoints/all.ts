import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Endpoint } from '#contract/endpoint';

const contract = join(import.meta.dirname, '../../../contract');
const files = readdirSync(contract).filter((file) => /^[\w-]+\.ts$/.test(file));
const modules: object[] = await Promise.all(files.map((file) => import(join(contract, file))));

/** Every endpoint that the contract declares, under a name like `userApi.create`. */
export const endpoints = modules
  .flatMap((module) => Object.entries(module))
  .filter(([group]) => group.endsWith('Api'))
  .flatMap(([group, api]) =>
    Object.entries<Endpoint>(api).map(([name, endpoint]) => ({ name: `${group}.${name}`, endpoint })),
  );

export const paramsOf = ({ path }: Endpoint) => [...path.matchAll(/:(\w+)/g)].map(([, name = '']) => name);
