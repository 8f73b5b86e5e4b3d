import { chakra, type RecipeDefinition } from '@chakra-ui/react';
import type { ElementType } from 'react';
import { system } from './theme';

const needsChakra = (prop: string) => prop === 'asChild' || system.isValidProperty(prop);

/** A plain element with this class, unless it is given style props. */
function withClass(tag: 'div', own: string) {
  return function Styled({ as = tag, className, ...props }: { as?: ElementType; className?: string }) {
    const [Element, classes] = [as, className ? `${own} ${className}` : own];
    if (Object.keys(props).some(needsChakra)) return <chakra.div as={as} className={classes} {...props} />;
    return <Element className={classes} {...props} />;
  };
}

/**
 * `chakra(tag, recipe)`, with the recipe compiled once. Given a plain one, Chakra compiles it at every render.
 * If the recipe is only a constant `base`, the build compiles it, and passes the name of its class instead.
 */
export const styled = ((tag: 'div', recipe: RecipeDefinition | string, options?: object) =>
  typeof recipe === 'string'
    ? withClass(tag, recipe)
    : chakra(tag, system.cva(recipe) as RecipeDefinition, options)) as typeof chakra;
