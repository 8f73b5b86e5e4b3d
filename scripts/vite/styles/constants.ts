import { type ESTree, Visitor } from 'vite';

type Node = ESTree.Node;

/** Thrown for an expression whose value is known only when it runs. */
export class NotConstant extends Error {}

/** The names that are declared anywhere but at the top of a module, where they may hide one of its constants. */
function innerNames(program: ESTree.Program, code: string, atTop: readonly Node[]) {
  const patterns: Node[] = [];
  const addParams = ({ params }: { params: Node[] }) => void patterns.push(...params);
  new Visitor({
    ArrowFunctionExpression: addParams,
    FunctionDeclaration: addParams,
    FunctionExpression: addParams,
    VariableDeclarator(node) {
      if (!atTop.includes(node)) patterns.push(node.id);
    },
  }).visit(program);
  return new Set(patterns.flatMap(({ start, end }) => code.slice(start, end).match(/\w+/g) ?? []));
}

/** Gives the function that works out a module's literals, and the `const`s at its top that are made of them. */
export function constantsOf(program: ESTree.Program, code: string) {
  const declared = program.body
    .map((node) => (node.type === 'ExportNamedDeclaration' ? node.declaration : node))
    .flatMap((node) =>
      node?.type === 'VariableDeclaration' && node.kind === 'const' ? node.declarations : [],
    );
  const hidden = innerNames(program, code, declared);

  function entriesOf(property: ESTree.ObjectPropertyKind): [unknown, unknown][] {
    if (property.type === 'SpreadElement') return Object.entries(valueOf(property.argument) as object);
    const { key, computed, value } = property;
    return [[key.type === 'Identifier' && !computed ? key.name : valueOf(key), valueOf(value)]];
  }

  function valueOf(node: Node | null | undefined): unknown {
    if (node?.type === 'Literal') return node.value;
    if (node?.type === 'TSAsExpression') return valueOf(node.expression);
    if (node?.type === 'ArrayExpression') return node.elements.map(valueOf);
    if (node?.type === 'ObjectExpression') return Object.fromEntries(node.properties.flatMap(entriesOf));
    if (node?.type === 'TemplateLiteral')
      return String.raw(
        { raw: node.quasis.map(({ value }) => value.cooked ?? value.raw) },
        ...node.expressions.map(valueOf),
      );
    if (node?.type !== 'Identifier') throw new NotConstant();
    if (node.name === 'undefined') return undefined;
    if (hidden.has(node.name)) throw new NotConstant();
    return valueOf(declared.find(({ id }) => id.type === 'Identifier' && id.name === node.name)?.init);
  }
  return valueOf;
}
