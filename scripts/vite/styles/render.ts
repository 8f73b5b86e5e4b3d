import { ChakraProvider, type ChakraProviderProps, type SystemContext } from '@chakra-ui/react';
import createCache from '@emotion/cache';
import { CacheProvider } from '@emotion/react';
import { createElement, type ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';

/** Has Chakra draw something, and gives its HTML, the CSS of its classes, and the CSS that goes with the system. */
export function renderWithChakra(system: SystemContext, children?: ReactNode) {
  // The key keeps these classes apart from those made in the browser. The build adds the prefixes that are needed.
  const cache = createCache({ key: 's', stylisPlugins: [] });
  const page = createElement(
    CacheProvider,
    { value: cache },
    createElement(ChakraProvider, { value: system } as ChakraProviderProps, children),
  );
  const styles = { css: '', globalCss: '' };
  const html = renderToStaticMarkup(page).replaceAll(
    /<style data-emotion="s(-global)? [^>]*>(.*?)<\/style>/gs,
    (_element, isGlobal: string | undefined, rules: string) => {
      styles[isGlobal ? 'globalCss' : 'css'] += rules;
      return '';
    },
  );
  return { html, ...styles };
}
