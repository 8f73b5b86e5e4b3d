import type { TestServer } from '../../support/server';

/** Eight more sections with long names. Each has a page, and another two levels further down. */
export async function addSections(server: TestServer) {
  for (let n = 1; n <= 8; n++) {
    const named = (name: string, routePath: string) => ({ name, routePath, sort: 20 + n });
    const page = (name: string, path: string, parentId: string) =>
      server.addMenu({ ...named(name, path), parentId, routeName: name, component: 'system/dept/index' });
    const top = await server.addMenu(named(`Regional operations ${n}`, `/region${n}`));
    await page(`Overview ${n}`, 'overview', top.id);
    const depots = await server.addMenu({ ...named(`Depots ${n}`, 'depots'), parentId: top.id });
    const north = await server.addMenu({
      ...named(`North ${n}`, 'north'),
      parentId: depots.id,
      alwaysShow: 1,
    });
    await page(`Crews ${n}`, 'crews', north.id);
  }
}
