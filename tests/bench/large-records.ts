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
  searchBox: /^Title/,
  searchKeys: [1, 2, 3].flatMap(() => typeAndDelete('2', '4', '6', '7')),
  sortedBy: ['Title', 'Title', 'Priority', 'Title', 'Title'],
});
