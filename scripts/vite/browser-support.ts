import type { Plugin } from 'vite';
import type { Node } from '../lint/browser-support.js';

/** By package: what it uses only after testing for it, or that is merely named like a feature. */
type Harmless = Partial<Record<string, string[]>>;

const packageOf = (id: string) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id)?.[1];

/** Every node below this one, with the name under which its parent holds it. */
function nodesOf(tree: Node, found: [string, Node][] = []) {
  for (const role in tree) {
    const value = tree[role as keyof Node] as unknown;
    for (const child of (Array.isArray(value) ? value : [value]) as (Partial<Node> | null | undefined)[]) {
      if (!child?.type) continue;
      found.push([role, child as Node]);
      nodesOf(child as Node, found);
    }
  }
  return found;
}

/** Wherever in a module a name is declared, it is taken not to be the global of that name. */
function namesDeclared([role, node]: [string, Node]) {
  if (node.type.endsWith('Pattern')) return nodesOf(node).map(([, { name }]) => name);
  return role === 'id' || role === 'params' ? [node.name] : [];
}

/** Fails the build if a package's code that it ships uses something that the oldest supported browsers lack. */
export function browserSupport(harmless: Harmless): Plugin {
  return {
    name: 'outpost:browser-support',
    apply: 'build',
    async generateBundle(_options, bundle) {
      const { tooNew } = await import('../lint/browser-support.js');
      const problems = new Set<string>();
      const modules = Object.values(bundle).flatMap((file) =>
        file.type === 'chunk' ? Object.entries(file.modules) : [],
      );

      for (const [id, { code }] of modules) {
        const name = packageOf(id);
        if (!name || !code) continue;
        const nodes = nodesOf(this.parse(code));
        const declared = new Set(nodes.flatMap(namesDeclared));
        for (const [role, node] of nodes) {
          const use =
            role !== 'key' && role !== 'property' && tooNew(node, (used) => !declared.has(used.name));
          if (use && !harmless[name]?.includes(use.name))
            problems.add(`${name} uses ${use.name}, which is missing from ${use.browsers}`);
        }
      }
      if (problems.size > 0)
        this.error(
          `${[...problems].join('\n')}\nIf a package tests for it first, list it in vite.config.ts.`,
        );
    },
  };
}
