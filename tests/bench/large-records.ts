// A record type's list on an installed device.
import { judgeLargeList } from './large-list';
import { reports } from './record-data';
import { typeAndDelete } from './steps';

await judgeLargeList({
  name: 'records',
  resource: 'records:faults',
  path: '/records/faults',
  prepare: reports,
  titleField: 'Title',
  searchBox: /^Text or number/,
  // Each key must change the rows. A third of the titles have a k, another third an i, and none has iz.
  searchKeys: [1, 2, 3, 4].flatMap(() => [...typeAndDelete('k'), ...typeAndDelete('i', 'z')]),
  sortedBy: ['Title', 'Title', 'Priority', 'Title', 'Title'],
});
