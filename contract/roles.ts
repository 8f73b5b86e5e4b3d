import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { option } from './lists';

export const roleApi = {
  /** The enabled roles that the caller may grant. */
  options: { method: 'GET', path: '/roles/options', access: 'signed-in', result: z.array(option) },
} as const satisfies Record<string, Endpoint>;
