import type { Endpoint, Input } from '#contract/endpoint';
import type { Language } from '#contract/language';

/** A call as plain data, so that it can be stored and sent later. */
export interface ApiRequest {
  method: Endpoint['method'];
  /** Below the base path, with its query. */
  path: string;
  body?: unknown;
  /** Sent as a multipart form, in place of a body. */
  file?: File | undefined;
  /** Go with the file, each as JSON. */
  fields?: Record<string, unknown> | undefined;
  /** A success is a file, and only a refusal comes in the envelope. */
  download?: true;
  /** The server keeps no copy of the answer, so a repeat cannot get it. */
  secretAnswer?: true;
  headers?: Record<string, string>;
  /** The language of the server's messages, if not the console's present one. */
  language?: Language;
}

type Scalar = string | number | undefined;

interface Parts {
  params?: Record<string, string>;
  query?: Record<string, Scalar | Scalar[]>;
  body?: unknown;
  file?: File;
  fields?: Record<string, unknown>;
}

function queryString(query: Parts['query'] = {}) {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (Array.isArray(value)) value.forEach((item, at) => search.set(`${name}[${at}]`, String(item ?? '')));
    else if (value !== undefined && value !== '') search.set(name, String(value));
  }
  return search.toString() && `?${search.toString()}`;
}

// A comma joins the ids of a batch, and is legal in a path.
const segment = (value = '') => encodeURIComponent(value).replaceAll('%2C', ',');

export function toRequest<E extends Endpoint>(endpoint: E, input?: Input<E>): ApiRequest {
  const { params = {}, query, body, file, fields } = (input ?? {}) as Parts;
  const path = endpoint.path.replaceAll(/:(\w+)/g, (_, name: string) => segment(params[name]));
  return {
    method: endpoint.method,
    path: path + queryString(query),
    body,
    ...(file && { file, fields }),
    ...(endpoint.secret === 'answer' && { secretAnswer: true }),
  };
}
