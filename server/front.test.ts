import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { vendorServer } from '../tests/msw/vendor/server';
import { endpoints } from '../tests/support/endpoints/all';

const shapeOf = (method, path) => `${method} ${path.replaceAll(/:\w+|\{\w+\}/g, '_')}`;

// The browser tests use every page against the stand-in, and fail on any call that it lacks.
test('the manual lists exactly the calls of the stand-in for another back end, all of them in the contract', () => {
  const manual = readFileSync('docs/developer/other-back-end.md', 'utf8');
  const listed = Array.from(manual.matchAll(/`(GET|POST|PUT|PATCH|DELETE) (\S+?)`/g), ([, method, path]) =>
    shapeOf(method, path),
  );
  const served = vendorServer('')
    .handlers.filter(({ info }) => info.path !== '/*')
    .map(({ info }) => shapeOf(info.method, info.path));

  expect(listed.toSorted()).toEqual(served.toSorted());
  expect(endpoints.map(({ endpoint }) => shapeOf(endpoint.method, endpoint.path))).toEqual(
    expect.arrayContaining(listed),
  );
});
