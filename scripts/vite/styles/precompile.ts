import * as Chakra from '@chakra-ui/react';
import MagicString from 'magic-string';
import { createElement, type ElementType } from 'react';
import { type ESTree, parseSync, Visitor } from 'vite';
import { constantsOf, NotConstant } from './constants.ts';
import { renderWithChakra } from './render.ts';

/** These draw one element, and need no context but the theme. */
const { Box, Button, Flex, Grid, IconButton, Spinner, Stack, VisuallyHidden } = Chakra;
const components = new Map(
  Object.entries({ Box, Button, Flex, Grid, IconButton, Spinner, Stack, VisuallyHidden }),
);

/** Props that Chakra hands to the element as they are. Any other must be constant, or the element is left to Chakra. */
const plainProp =
  /^(on[A-Z].*|aria-.*|data-.*|key|ref|id|role|title|lang|style|hidden|tabIndex|autoFocus|type|form|name|value|disabled|href|target|rel|download|src|alt|htmlFor|dateTime)$/;

type StyleProp = [name: string, value: ESTree.Node | null];

/**
 * Rewrites a module so that the styles which are known now need not be worked out in the browser, and gives their CSS.
 * Chakra itself works them out here, so the page looks the same either way.
 *
 *     <Flex gap={tight ? '1' : '2'} id={id}>   becomes   <div className={(tight) ? 's-1a' : 's-2b'} id={id}>
 *     styled('p', { base: { p: '2' } })        becomes   styled('p', 's-3c')
 */
export function precompile(code: string, file: string, system: Chakra.SystemContext) {
  const { program } = parseSync(file, code);
  const valueOf = constantsOf(program, code);
  const textOf = ({ start, end }: ESTree.Span) => code.slice(start, end);
  const imported = program.body.flatMap((node) =>
    node.type === 'ImportDeclaration' && node.source.value === '@chakra-ui/react'
      ? node.specifiers.map(textOf)
      : [],
  );
  const edited = new MagicString(code);
  const replace = ({ start, end }: ESTree.Span, text: string) => edited.overwrite(start, end, text);
  const rules = new Set<string>();

  function componentOf(name: string) {
    const [imports = '', tag] = name.split('.');
    if (!imported.includes(imports)) return undefined;
    return (imports === 'chakra' ? Chakra.chakra[tag as 'div'] : components.get(name)) as
      | ElementType
      | undefined;
  }

  function draw(component: ElementType, props?: object) {
    const { html, css } = renderWithChakra(system, createElement(component, props));
    // One empty element, such as <button type="button" class="s-1a"></button> or <img class="s-2b"/>.
    const [, tag, type, className = ''] =
      /^<(\w+)( type="button")?(?: class="([^"]*)")?(?:><\/\1>|\/>)$/.exec(html) ?? [];
    // One of the props was no style.
    if (!tag) throw new NotConstant();
    return { tag, type, className: JSON.stringify(className), css: [css] };
  }

  /** Draws the element once for each way in which the conditions in its props can fall. */
  function drawEach(component: ElementType, props: StyleProp[]): ReturnType<typeof draw> {
    const choice = props.map(([, value]) => value).find((value) => value?.type === 'ConditionalExpression');
    if (!choice)
      return draw(
        component,
        Object.fromEntries(props.map(([name, value]) => [name, !value || valueOf(value)])),
      );

    const test = textOf(choice.test);
    const assuming = (branch: 'consequent' | 'alternate') =>
      props.map(([name, value]): StyleProp => [
        name,
        value?.type === 'ConditionalExpression' && textOf(value.test) === test ? value[branch] : value,
      ]);
    const [yes, no] = [
      drawEach(component, assuming('consequent')),
      drawEach(component, assuming('alternate')),
    ];
    if (yes.tag !== no.tag) throw new NotConstant();
    return {
      ...yes,
      className: `(${test}) ? ${yes.className} : ${no.className}`,
      css: [...yes.css, ...no.css],
    };
  }

  function rewriteElement({ openingElement: { name, attributes }, closingElement }: ESTree.JSXElement) {
    const component = componentOf(textOf(name));
    const named = attributes.filter((one) => one.type === 'JSXAttribute');
    if (!component || named.length < attributes.length || named.some((one) => textOf(one.name) === 'asChild'))
      return;

    const styles = named.filter((one) => !plainProp.test(textOf(one.name)));
    const {
      tag,
      type = '',
      className,
      css,
    } = drawEach(
      component,
      styles.map((one) => [
        textOf(one.name),
        one.value?.type === 'JSXExpressionContainer' ? one.value.expression : one.value,
      ]),
    );
    const hasType = named.some((one) => textOf(one.name) === 'type');
    replace(name, `${tag}${hasType ? '' : type} className={${className}}`);
    for (const { start, end } of styles) edited.remove(start, end);
    if (closingElement) replace(closingElement.name, tag);
    for (const rule of css) rules.add(rule);
  }

  function rewriteStyled({ callee, arguments: [tag, recipe, options] }: ESTree.CallExpression) {
    if (textOf(callee) !== 'styled' || !recipe || options) return;
    const { base, ...variants } = valueOf(recipe) as Chakra.RecipeDefinition;
    if (Object.keys(variants).length > 0) return;
    const { className, css } = draw(Chakra.chakra(valueOf(tag) as 'div', { base }));
    replace(recipe, className);
    for (const rule of css) rules.add(rule);
  }

  const ifConstant =
    <Node>(rewrite: (node: Node) => void) =>
    (node: Node) => {
      try {
        rewrite(node);
      } catch (error) {
        if (!(error instanceof NotConstant)) throw error;
      }
    };
  new Visitor({ JSXElement: ifConstant(rewriteElement), CallExpression: ifConstant(rewriteStyled) }).visit(
    program,
  );

  return { edited, css: [...rules].join('\n') };
}
