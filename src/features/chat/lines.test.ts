import { expect, test } from 'vitest';
import { linesOf } from './lines';

test('earlier messages take a sender’s latest name and photo, and one’s own take the present ones', () => {
  const person = (id, nickname, avatar = '') => ({ id, nickname, avatar });
  const senders = [person('kim', 'Kim', '/files/1'), person('me', 'Ana'), person('kim', 'Kim Lee')];
  const list = senders.map((sender, at) => ({ id: String(at), sender }));

  expect(linesOf(list, [], person('me', 'Ana Ruiz')).map(({ sender }) => sender)).toEqual([
    person('kim', 'Kim Lee'),
    person('me', 'Ana Ruiz'),
    person('kim', 'Kim Lee'),
  ]);
});
