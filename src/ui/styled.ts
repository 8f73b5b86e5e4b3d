import { chakra, type RecipeDefinition } from '@chakra-ui/react';
import { system } from './theme';

/** `chakra(tag, recipe)`, with the recipe compiled once. Given a plain one, Chakra compiles it at every render. */
export const styled = ((tag: 'div', recipe: RecipeDefinition, options?: object) =>
  chakra(tag, system.cva(recipe) as RecipeDefinition, options)) as typeof chakra;
