import { createSystem, defaultBaseConfig } from '@chakra-ui/react';
import { expect, test } from 'vitest';
import { precompile } from './precompile.ts';

const system = createSystem(defaultBaseConfig, {
  theme: {
    tokens: { spacing: { 2: { value: '8px' } } },
    recipes: { button: { variants: { variant: { solid: { color: 'red' }, ghost: { color: 'grey' } } } } },
  },
});
const imports = "import { Box, Button, chakra, Flex } from '@chakra-ui/react';";

/** The rewritten source, with each class replaced by its declarations. */
function compiled(source) {
  const { edited, css } = precompile(imports + source, 'part.tsx', system);
  const declarationsOf = (name) => new RegExp(`\\.${name}\\{(.*?)\\}`).exec(css)[1];
  return edited
    .toString()
    .slice(imports.length)
    .replaceAll(/s-\w+(?=")/g, declarationsOf)
    .replaceAll(/ +/g, ' ');
}

test.each([
  [
    'constant styles, beside plain props',
    '<Flex as="nav" gap="2" id={id} onClick={go}>新{text}</Flex>',
    '<nav className={"display:flex;gap:var(--chakra-spacing-2);"} id={id} onClick={go}>新{text}</nav>',
  ],
  [
    'a recipe, chosen by a condition',
    "<Button variant={on ? 'solid' : 'ghost'} />",
    '<button type="button" className={(on) ? "color:red;" : "color:grey;"} />',
  ],
  [
    "a button's own type",
    '<Button variant="solid" type="submit" />',
    '<button className={"color:red;"} type="submit" />',
  ],
  [
    'one condition in two props',
    "<Box top={on ? '1px' : undefined} left={on ? '3px' : '4px'} />",
    '<div className={(on) ? "top:1px;left:3px;" : "left:4px;"} />',
  ],
  [
    'a constant of the module',
    "const edge = '3px'; <chakra.p top={`calc(${edge})`} />",
    `const edge = '3px'; <p className={"top:calc(3px);"} />`,
  ],
  ['a styled element', "styled('p', { base: { top: '3px' } })", `styled('p', "top:3px;")`],
])('compiles %s', (_case, source, result) => {
  expect(compiled(source)).toBe(result);
});

test.each([
  ['a value from elsewhere', '<Box top={offset} />'],
  ['a constant that a parameter hides', "const edge = '3px'; ({ edge }) => <Box top={edge} />"],
  ['a variable', "let edge = '3px'; <Box top={edge} />"],
  ['a spread, which may hold styles', '<Box top="3px" {...props} />'],
  ['a child that takes its place', '<Button asChild><a /></Button>'],
  ['a prop that is no style', '<chakra.details top="3px" open />'],
  ['a class of its own', '<Box top="3px" className={name} />'],
  ['a tag that depends on a condition', "<Box as={on ? 'p' : 'div'} />"],
  ["a component that is not Chakra's", '<Stack gap="2" />'],
  ['a recipe with variants', "styled('p', { base: {}, variants: { big: { true: { top: 0 } } } })"],
])('leaves to Chakra %s', (_case, source) => {
  expect(compiled(source)).toBe(source);
});
