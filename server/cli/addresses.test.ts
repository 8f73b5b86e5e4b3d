import { expect, test } from 'vitest';
import { addressesOf } from './addresses';

const interfaces = {
  lo: [{ address: '127.0.0.1', family: 'IPv4', internal: true }],
  eth0: [
    { address: '192.0.2.10', family: 'IPv4', internal: false },
    { address: 'fe80::1', family: 'IPv6', internal: false },
  ],
};
const needsHttps = expect.stringContaining('need HTTPS');

test.each([
  ['localhost', '127.0.0.1', false, 'http://localhost:8080', []],
  ['::1', '::1', true, 'https://[::1]:8080', []],
  ['192.0.2.10', '192.0.2.10', false, 'http://192.0.2.10:8080', [needsHttps]],
  [
    '0.0.0.0',
    '0.0.0.0',
    false,
    'http://localhost:8080',
    ['On your network: http://192.0.2.10:8080', needsHttps],
  ],
  ['::', '::', true, 'https://localhost:8080', ['On your network: https://192.0.2.10:8080']],
])('--host %s prints where it can be reached', (host, bound, secure, address, notes) => {
  expect(addressesOf({ host, bound: { address: bound, port: 8080 }, secure, interfaces })).toEqual({
    address,
    notes,
  });
});
