import type { SystemContext } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { runnerImport } from 'vite';
import { sourceOptions } from '../source-options.ts';

interface StaticParts {
  system: SystemContext;
  systemWithGlobals: SystemContext;
  firstForms: ReactNode;
}

let loading: Promise<StaticParts> | undefined;

/** Runs src/app/static-parts.tsx in Node, once. The dev server must be restarted to see a change there. */
export const loadStaticParts = () =>
  (loading ??= runnerImport<{ staticParts: StaticParts }>('/src/app/static-parts.tsx', sourceOptions).then(
    ({ module }) => module.staticParts,
  ));
