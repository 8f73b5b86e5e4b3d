// The project's own oxlint rules. Those on imports judge one by the file it leads to, however it is spelled.
import { posix, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tooNew } from './browser-support.js';

/**
 * @typedef {{ source?: { value?: unknown } | null }} Node
 * @typedef {object} Context
 * @property {string} filename
 * @property {[Record<string, string[]>]} options
 * @property {(problem: { node: Node, message: string }) => void} report
 */

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const ALIASES = Object.entries({ '@/': 'src/', '#contract/': 'contract/' });

const projectPath = (/** @type {{ filename: string }} */ { filename }) =>
  relative(ROOT, filename).replaceAll(sep, '/');

/** A feature, a folder of src, or a top-level folder. */
const layerOf = (/** @type {string} */ path) => /^(src\/features\/|src\/)?[^/]+(?=\/)/.exec(path)?.[0];

/**
 * Whether the path is the pattern or lies inside it. `*` stands for one name.
 * @param {string} path
 * @param {string} pattern
 */
function isWithin(path, pattern) {
  const names = path.split('/');
  return pattern.split('/').every((name, depth) => name === '*' || name === names[depth]);
}

/**
 * @param {string} file
 * @param {string} specifier
 * @param {string[]} allowed
 */
function importProblem(file, specifier, allowed) {
  const isRelative = specifier.startsWith('.');
  const alias = ALIASES.find(([prefix]) => specifier.startsWith(prefix));
  if (!isRelative && !alias) return undefined;

  const target = alias ? posix.normalize(specifier.replace(...alias)) : posix.join(file, '..', specifier);
  if (layerOf(target) === layerOf(file)) {
    return isRelative ? undefined : `Inside ${layerOf(file)}, import by a relative path.`;
  }
  if (!allowed.some((pattern) => isWithin(target, pattern))) {
    return `${file} may not import ${target}. Outside its own folder it may import: ${allowed.join(', ') || 'nothing'}.`;
  }
  const targetAlias = ALIASES.find(([, folder]) => target.startsWith(folder));
  if (!targetAlias || alias === targetAlias) return undefined;
  return `Across layers, import this as '${target.replace(targetAlias[1], targetAlias[0])}'.`;
}

const importDirection = {
  meta: { schema: [{ type: 'object' }] },
  create(/** @type {Context} */ context) {
    const file = projectPath(context);
    const [, allowed] = Object.entries(context.options[0]).find(([pattern]) => isWithin(file, pattern)) ?? [];
    if (!allowed) return {};

    const check = (/** @type {Node} */ node) => {
      const specifier = node.source?.value;
      const message = typeof specifier === 'string' && importProblem(file, specifier, allowed);
      if (message) context.report({ node, message });
    };
    return { ImportDeclaration: check, ImportExpression: check, TSImportType: check };
  },
};

/** The part of an ordered folder that holds a path: a module, a folder, or a file at its top. */
const partOf = (/** @type {string} */ path) => /^(modules\/)?[^/.]+/.exec(path)?.[0] ?? path;

/**
 * @param {string[][]} rows
 * @param {string} part
 * @returns {number} -1 if it has no row.
 */
function rowOf(rows, part) {
  const named = rows.findIndex((row) => row.includes(part));
  return named >= 0 ? named : rows.findIndex((row) => row.some((pattern) => isWithin(part, pattern)));
}

/**
 * @param {string[][]} rows
 * @param {string} from
 * @param {string} to
 */
function orderProblem(rows, from, to) {
  if (from === to) return undefined;
  const unlisted = [from, to].find((part) => rowOf(rows, part) < 0);
  if (unlisted) return `Give ${unlisted} a row of outpost/import-order, in .oxlintrc.json.`;
  if (rowOf(rows, to) < rowOf(rows, from)) return undefined;
  return `${from} may not import ${to}, which does not come before it in outpost/import-order. Move what they share to an earlier row, or pass it in.`;
}

/** Each part has one row and imports only from earlier rows, so no table can allow a cycle. */
const importOrder = {
  meta: { schema: [{ type: 'object' }] },
  create(/** @type {Omit<Context, 'options'> & { options: [Record<string, string[][]>] }} */ context) {
    const file = projectPath(context);
    const [folder, rows] = Object.entries(context.options[0]).find(([name]) => isWithin(file, name)) ?? [];
    if (!folder || !rows) return {};
    const repeated = rows.flat().find((part, at, all) => all.indexOf(part) !== at);
    if (repeated) throw new Error(`${repeated} has two rows in outpost/import-order.`);

    const partAt = (/** @type {string} */ path) => partOf(posix.relative(folder, path));
    const check = (/** @type {Node} */ node) => {
      const specifier = node.source?.value;
      if (typeof specifier !== 'string' || !specifier.startsWith('.')) return;
      const target = posix.join(file, '..', specifier);
      const message = isWithin(target, folder) && orderProblem(rows, partAt(file), partAt(target));
      if (message) context.report({ node, message });
    };
    return { ImportDeclaration: check, ImportExpression: check, TSImportType: check };
  },
};

const noBarrels = {
  create(/** @type {Context} */ context) {
    const check = (/** @type {Node} */ node) => {
      if (node.source)
        context.report({ node, message: 'Do not re-export: import a name from its own file.' });
    };
    return { ExportAllDeclaration: check, ExportNamedDeclaration: check };
  },
};

const noUtils = {
  create: (/** @type {Context} */ context) => ({
    Program(/** @type {Node} */ node) {
      if (/(^|\/)utils?[/.]/.test(projectPath(context))) {
        context.report({ node, message: 'Name a file and its folder for their job, not "utils".' });
      }
    },
  }),
};

/**
 * @typedef {import('./browser-support.js').Node & { optional?: boolean, parent: Use }} Use
 * @typedef {{ set: Map<string, { defs: { type: string }[] }>, upper: Scope | null }} Scope
 * @typedef {object} ScopedContext
 * @property {{ getScope: (node: object) => Scope }} sourceCode
 * @property {(problem: { node: object, message: string }) => void} report
 */

/** @type {(name: string, scope: Scope | null) => { type: string } | undefined} */
const declarationOf = (name, scope) =>
  scope ? (scope.set.get(name)?.defs[0] ?? declarationOf(name, scope.upper)) : undefined;

const oldestBrowsers = {
  create(/** @type {ScopedContext} */ context) {
    function check(/** @type {Use} */ node) {
      const declared = (name = '') => declarationOf(name, context.sourceCode.getScope(node));
      const use = tooNew(node, ({ name }) => !declared(name));
      if (!use) return;
      // `feature?.()` is the test for it, and `z.union()` is a library's own function.
      const isTested = node.parent.callee === node ? node.parent.optional : node.callee && node.optional;
      if (isTested || declared(node.callee?.object?.name)?.type === 'ImportBinding') return;
      context.report({ node, message: `${use.name} is missing from ${use.browsers}.` });
    }
    return {
      Literal: check,
      MemberExpression: check,
      CallExpression: check,
      ':matches(CallExpression, NewExpression) > Identifier.callee': check,
      'MemberExpression > Identifier.object': check,
      'BinaryExpression > Identifier.right': check,
    };
  },
};

export default {
  meta: { name: 'outpost' },
  rules: {
    'import-direction': importDirection,
    'import-order': importOrder,
    'no-barrels': noBarrels,
    'no-utils': noUtils,
    'oldest-browsers': oldestBrowsers,
  },
};
