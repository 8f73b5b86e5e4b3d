// The user list on an installed device.
import { organisation } from './data';
import { judgeLargeList } from './large-list';
import { searchKeys } from './steps';

await judgeLargeList({
  name: 'users',
  resource: 'users',
  path: '/system/user',
  // The first run has made admin.
  prepare: (size) => organisation(size - 1),
  // The department tree has head counts once the whole list has been read.
  onceRead: 'main nav li button > span + span',
  titleField: 'Name',
  searchBox: /^Name, username/,
  searchKeys,
  sortedBy: ['User', 'User', 'Department', 'User', 'User'],
});
