// Which parts of JavaScript and of the web platform the oldest supported browsers lack, by MDN's data.
import { createRequire } from 'node:module';
import { oldestBrowsers } from './oldest-browsers.js';

/**
 * @typedef {import('@mdn/browser-compat-data').Identifier} Feature
 * @typedef {{ type: string, name?: string, computed?: boolean, object?: Node, property?: Node, callee?: Node, regex?: { pattern: string, flags: string } }} Node
 */

/** @type {(id: string) => import('@mdn/browser-compat-data').CompatData} */
const load = createRequire(import.meta.url);
const { api, javascript } = load('@mdn/browser-compat-data');

/** @type {Record<string, Feature | undefined>} */
const globals = { ...api.Window, ...api, ...javascript.builtins };

/** The globals that are not named after their interface. */
const instances = new Map(
  Object.entries({
    window: api.Window,
    document: api.Document,
    navigator: api.Navigator,
    crypto: api.Crypto,
    performance: api.Performance,
  }),
);

/** The names of the oldest browsers that lack it. */
function lacking(/** @type {Feature | undefined} */ feature) {
  /** @type {import('@mdn/browser-compat-data').SupportBlock | undefined} */
  const support = feature?.__compat?.support;
  if (!support) return [];
  return Object.entries(oldestBrowsers).flatMap(([browser, oldest]) => {
    const name = /** @type {keyof typeof support} */ (browser === 'ios' ? 'safari_ios' : browser);
    const hasIt = [support[name] ?? []]
      .flat()
      .some(
        ({ version_added: since, flags, prefix, alternative_name }) =>
          since && !flags && !prefix && !alternative_name && isAtMost(since.replace('≤', ''), oldest),
      );
    return hasIt ? [] : `${browser} ${oldest}`;
  });
}

const isAtMost = (/** @type {string} */ version, /** @type {string} */ other) =>
  version.localeCompare(other, 'en', { numeric: true }) <= 0;

/** The syntax does not tell what a method is called on, so a name counts only if nothing older has a member of that name. */
function newMethods() {
  const everyday =
    'Element HTMLElement HTMLInputElement Document Blob Response Headers URLSearchParams ReadableStream';
  const owners = `Array String Map Set ${everyday}`.split(' ').map((name) => globals[name]);
  const membersOf = (/** @type {object | undefined} */ owner) =>
    /** @type {[string, Feature][]} */ (Object.entries(owner ?? {}));
  const methods = new Map(owners.flatMap(membersOf).filter(([, member]) => lacking(member).length > 0));
  for (const [name, member] of Object.values(globals).flatMap(membersOf))
    if (methods.has(name) && lacking(member).length === 0) methods.delete(name);
  return methods;
}
const methods = newMethods();

/**
 * What a node uses that one of the oldest browsers lacks, and which those are.
 * @param {Node} node
 * @param {(identifier: Node) => boolean} isGlobal
 */
export function tooNew(node, isGlobal) {
  const [name, feature] = featureOf(node, isGlobal) ?? [];
  const browsers = lacking(feature);
  return name && browsers.length > 0 ? { name, browsers: browsers.join(', ') } : undefined;
}

/** @type {(node: Node, isGlobal: (identifier: Node) => boolean) => [string, Feature | undefined] | undefined} */
function featureOf(node, isGlobal) {
  if (node.regex?.flags.includes('v')) return ['the v flag', javascript.builtins?.RegExp?.unicodeSets];
  if (node.regex && /\(\?<[=!]/.test(node.regex.pattern))
    return ['lookbehind', javascript.regular_expressions?.lookbehind_assertion];
  if (node.type === 'Identifier')
    return node.name && isGlobal(node) ? [node.name, globals[node.name]] : undefined;

  const { object, property, computed } = (node.type === 'CallExpression' ? node.callee : node) ?? {};
  if (!object || !property?.name || computed) return undefined;
  const { name = '' } = object;
  const owner = (name in globals || instances.has(name)) && isGlobal(object) ? name : undefined;
  if (node.type === 'CallExpression')
    return owner ? undefined : [`.${property.name}()`, methods.get(property.name)];
  if (!owner) return undefined;
  const member =
    instances.get(owner)?.[property.name] ??
    api[owner]?.[`${property.name}_static`] ??
    javascript.builtins?.[owner]?.[property.name];
  return [`${owner}.${property.name}`, member];
}
