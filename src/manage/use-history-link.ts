import { usePageTree } from '@/session/pages';
import { useRegistry } from './registry';
import { linkTo, offersFilter } from './view';

/** Makes addresses of one record's history. Nothing if the user has no log, or the server cannot filter it so. */
export function useHistoryLink() {
  const tree = usePageTree();
  const { history } = useRegistry();
  return history && offersFilter(history, 'recordId') ? linkTo(tree, history) : undefined;
}
