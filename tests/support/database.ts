import { randomUUID } from 'node:crypto';
import { Client } from 'pg';
import { openDatabase } from '../../server/storage';

async function administer(cluster: string, statement: string) {
  const client = new Client(cluster);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** An empty database, or a copy of `template`: in memory, or on the cluster that OUTPOST_TEST_POSTGRES names. */
export async function freshDatabase(cluster = process.env.OUTPOST_TEST_POSTGRES, template = 'template1') {
  if (!cluster) return { location: ':memory:', drop: () => Promise.resolve() };

  const name = `outpost_${randomUUID().replaceAll('-', '')}`;
  await administer(cluster, `create database ${name} template ${template}`);
  const url = new URL(cluster);
  url.pathname = name;
  return { location: url.href, drop: () => administer(cluster, `drop database ${name} with (force)`) };
}

let migratedTemplate: Promise<string> | undefined;

async function makeTemplate(cluster: string) {
  const { location } = await freshDatabase(cluster);
  await (await openDatabase(location)).destroy();
  return new URL(location).pathname.slice(1);
}

/** A database for `openDatabase`. On PostgreSQL it has its tables already: copying is quicker than migrating. */
export async function databaseToOpen(cluster = process.env.OUTPOST_TEST_POSTGRES) {
  return freshDatabase(cluster, cluster && (await (migratedTemplate ??= makeTemplate(cluster))));
}
