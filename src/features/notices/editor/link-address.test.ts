import { expect, test } from 'vitest';
import { hrefOf } from './link-address';

test.for([
  ['example.com', 'https://example.com'],
  ['example.com:8443/x', 'https://example.com:8443/x'],
  ['intranet:8080', 'https://intranet:8080'],
  ['10.0.0.7/rota?at=9:30', 'https://10.0.0.7/rota?at=9:30'],
  ['example.com/@hr', 'https://example.com/@hr'],
  ['HTTP://example.com', 'HTTP://example.com'],
  ['hr@example.com', 'mailto:hr@example.com'],
  ['mailto:hr@example.com', 'mailto:hr@example.com'],
  ['+86 138 0013 8000', 'tel:+8613800138000'],
  ['javascript:alert(1)', undefined],
  ['ftp://example.com', undefined],
  ['#/system/user', undefined],
  ['the rota', undefined],
  ['https://', undefined],
])('%s links to %s', ([typed, href]) => expect(hrefOf(typed)).toBe(href));
