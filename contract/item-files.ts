import { itemList } from './dictionary-items';
import { listFiles } from './sheets/list-files';

/** A file holds the items of the one dictionary that the path names, by its code or id. */
export const itemFiles = listFiles(itemList, {
  path: '/dicts/:code/items',
  permissions: { import: 'sys:dict-item:add', update: 'sys:dict-item:edit', export: itemList.access },
  columns: ['label', 'labelEn', 'value', 'tagType', 'sort', 'status'],
  feature: 'list-files',
});

export const itemFileApi = itemFiles.api;
