import { type Department, departmentList, type DepartmentQuery } from '#contract/departments';
import { keywordFilter } from '#contract/text/search';
import { nest } from '#contract/tree';
import { type Order, sortRows } from '@/offline/select';
import { listingOf } from '@/records/listing';

const listing = listingOf<Department, DepartmentQuery>(departmentList);

/** The tree that the server would answer. A match whose parent does not match becomes a root. */
export function selectDepartments(
  rows: readonly Department[],
  query: DepartmentQuery,
  order: Order<Department> = listing.defaultOrder,
) {
  const [passes, hasKeywords] = [listing.filter(query), keywordFilter(query.keywords, listing.searched)];
  return nest(sortRows(rows, order, listing.sortKey).filter((row) => passes(row) && hasKeywords(row)));
}
