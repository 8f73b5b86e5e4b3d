import { randomUUID } from 'node:crypto';
import { Client } from 'pg';

async function administer(cluster: string, statement: string) {
  const client = new Client(cluster);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** An empty database: in memory, or on the cluster that OUTPOST_TEST_POSTGRES names. */
export async function freshDatabase(cluster = process.env.OUTPOST_TEST_POSTGRES) {
  if (!cluster) return { location: ':memory:', drop: () => Promise.resolve() };

  const name = `outpost_${randomUUID().replaceAll('-', '')}`;
  await administer(cluster, `create database ${name}`);
  const url = new URL(cluster);
  url.pathname = name;
  return { location: url.href, drop: () => administer(cluster, `drop database ${name} with (force)`) };
}
