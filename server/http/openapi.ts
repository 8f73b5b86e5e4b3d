import * as z from 'zod/mini';
import { basePath, type Endpoint } from '#contract/endpoint';
import { download } from '#contract/files';
import { writeHeaders } from '#contract/writes';
import manifest from '../../package.json' with { type: 'json' };
import { isOpenToKeys } from '../identity/open-to-keys';
import type { Route } from './route';

type Schema = z.core.JSONSchema.JSONSchema;

const convert = (schema: z.ZodMiniType, io: 'input' | 'output'): Schema =>
  z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    // Unknown fields are ignored in a request, and later releases may add some to an answer.
    override: ({ jsonSchema }) => {
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });

/** The values in their normal form, which has the limits; only what has no default is required. */
function requestSchema(schema: z.ZodMiniType) {
  const { $schema: _dialect, required: _all, ...normal } = convert(schema, 'output');
  const { required } = convert(schema, 'input');
  return { ...normal, ...(required && { required }) };
}

function parametersOf(place: 'path' | 'query', shape: z.ZodMiniType | undefined) {
  const { properties = {}, required = [] }: Schema = shape ? requestSchema(shape) : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    ...(place === 'query' && typeof schema === 'object' && schema.type === 'array'
      ? {
          description: `A list, written ${name}[0]=a&${name}[1]=b`,
          style: 'deepObject',
          schema: { type: 'object', additionalProperties: schema.items },
        }
      : { schema }),
  }));
}

const json = (schema: object) => ({ 'application/json': { schema } });
const binary = { type: 'string', contentMediaType: 'application/octet-stream' };

const envelope = (data: object) => ({
  type: 'object',
  required: ['code', 'data', 'msg'],
  properties: { code: { type: 'string' }, data, msg: { type: 'string' } },
});

function requestBodyOf({ upload, body }: Endpoint) {
  if (!upload) return body && { content: json(requestSchema(body)) };
  const fields = Object.entries(upload.fields?.shape ?? {}).map(
    ([name, schema]) => [name, requestSchema(schema as z.ZodMiniType)] as const,
  );
  const form = {
    type: 'object',
    required: ['file'],
    properties: { file: binary, ...Object.fromEntries(fields) },
  };
  return { required: true, content: { 'multipart/form-data': { schema: form } } };
}

function accessOf({ access, path }: Endpoint) {
  if (access === 'public') return 'Needs no session.';
  if (access === 'account' || access === 'signed-in')
    return isOpenToKeys({ access, path }) ? 'Needs a session or an API key.' : 'Needs a session.';
  return `Needs the permission ${[access].flat().join(' or ')}.`;
}

const components = {
  securitySchemes: {
    accessToken: { type: 'http', scheme: 'bearer', description: 'From `POST /auth/login`' },
    apiKey: { type: 'http', scheme: 'bearer', description: 'From `POST /api-keys`' },
  },
  responses: {
    refusal: { description: 'A refusal, explained by `code` and `msg`', content: json(envelope({})) },
  },
  parameters: {
    repeatKey: {
      name: writeHeaders.key,
      in: 'header',
      description: 'A repeat with the same key gets the first success again, and changes nothing',
      schema: { type: 'string', maxLength: 128 },
    },
  },
};

const schemasPath = '#/components/schemas/';

/** A parameter is a whole segment. The colon in `/sync/records:faults` is none. */
const parameters = /(?<=\/):(\w+)/g;
const namesIn = (path: string) => Array.from(path.matchAll(parameters), ([, name = '']) => name);

/** The OpenAPI 3.1 document of the routes that the server has bound. */
export function describeApi(routes: Record<string, Route[]>) {
  const paths: Record<string, Record<string, object>> = {};
  const schemas: Record<string, unknown> = {};
  // OpenAPI takes /user/{id} and /user/{ids} for one path, so the first spelling serves both.
  const spellings = new Map<string, string>();

  /**
   * Files a schema under `name`, and returns the reference to it. The nodes of its trees get names of their own:
   * left in its `$defs`, they would be turned into TypeScript types that are defined by themselves.
   */
  function file(name: string, schema: Schema) {
    const nodes = Object.keys(schema.$defs ?? {});
    const nodeName = (key: string) => `${name}Node${nodes.indexOf(key) || ''}`;
    const moved = JSON.stringify(schema).replaceAll(
      /"\$ref":"#(?:\/\$defs\/([^"]+))?"/g,
      (_, key?: string) => `"$ref":"${schemasPath}${key ? nodeName(key) : name}"`,
    );
    const { $schema: _dialect, $defs = {}, ...own } = JSON.parse(moved) as Schema;
    schemas[name] = own;
    for (const [key, node] of Object.entries($defs)) schemas[nodeName(key)] = node;
    return { $ref: schemasPath + name };
  }

  function resultOf(name: string, result: z.ZodMiniType) {
    if (result === download) return { description: 'The file', content: { '*/*': { schema: binary } } };
    return { description: 'Success', content: json(envelope(file(name, convert(result, 'output')))) };
  }

  for (const [resource, group] of Object.entries(routes)) {
    for (const { kind, endpoint: bound } of group.filter(({ resourceOf }) => !resourceOf)) {
      const endpoint = bound.declared ?? bound;
      const method = endpoint.method.toLowerCase();
      const shape = endpoint.path.replaceAll(parameters, ':');
      const path = spellings.get(shape) ?? endpoint.path;
      spellings.set(shape, path);
      const renamed = (name: string) => namesIn(path)[namesIn(endpoint.path).indexOf(name)];
      const operationId =
        method + endpoint.path.replaceAll(/\W+(\w)/g, (_, first: string) => first.toUpperCase());

      (paths[path.replaceAll(parameters, '{$1}')] ??= {})[method] = {
        operationId,
        tags: [resource],
        description: accessOf(endpoint),
        security:
          kind === 'public' ? [] : [{ accessToken: [] }, ...(isOpenToKeys(endpoint) ? [{ apiKey: [] }] : [])],
        parameters: [
          ...parametersOf('path', endpoint.params).map((one) =>
            Object.assign(one, { name: renamed(one.name) }),
          ),
          ...parametersOf('query', endpoint.query),
          ...(kind === 'write' ? [{ $ref: '#/components/parameters/repeatKey' }] : []),
        ],
        requestBody: requestBodyOf(endpoint),
        responses: {
          200: resultOf(operationId, endpoint.result),
          default: { $ref: '#/components/responses/refusal' },
        },
      };
    }
  }

  return {
    openapi: '3.1.0',
    info: { title: 'Outpost', version: manifest.version, description: manifest.description },
    servers: [{ url: basePath }],
    paths,
    components: { ...components, schemas },
  };
}
