import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { endpoints } from '../../tests/support/endpoints/all';
import { scene } from '../../tests/support/server-scene';

test('/health needs no session, and has no envelope', async () => {
  const { server } = await scene();
  const response = await server.app.inject('/prod-api/health');
  expect([response.statusCode, response.json()]).toEqual([200, { status: 'ok', version: manifest.version }]);
});

test('/openapi.json is a valid document of every endpoint in the contract', async () => {
  const { server } = await scene();
  const document = (await server.app.inject('/prod-api/openapi.json')).json();
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(() => validator.resolveRefs()).not.toThrow();
  expect(JSON.stringify(document)).not.toContain('$defs');

  const shapeOf = (method, path) => `${method.toLowerCase()} ${path.replaceAll(/:\w+|\{\w+\}/g, '_')}`;
  const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, ...operation })),
  );
  expect(operations.map(({ method, path }) => shapeOf(method, path)).toSorted()).toEqual(
    endpoints.map(({ endpoint }) => shapeOf(endpoint.method, endpoint.path)).toSorted(),
  );
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  for (const { path, parameters } of operations) {
    const declared = parameters.filter((one) => one.in === 'path').map(({ name }) => `{${name}}`);
    expect(declared, path).toEqual(path.match(/\{\w+\}/g) ?? []);
  }

  const { description, requestBody } = document.paths['/user/{id}'].put;
  expect(description).toBe('Needs the permission sys:user:edit.');
  expect(requestBody.content['application/json'].schema).toMatchObject({
    required: ['username', 'nickname', 'roleIds'],
    properties: {
      nickname: { type: 'string', maxLength: 64 },
      status: { enum: [0, 1] },
      base: { type: 'object' },
    },
  });
  expect(document.paths['/user/page'].get.parameters).toContainEqual({
    name: 'pageSize',
    in: 'query',
    required: false,
    schema: expect.objectContaining({ maximum: 1000, default: 10 }),
  });
});
