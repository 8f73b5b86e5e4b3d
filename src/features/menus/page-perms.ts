import { builtInView } from '#contract/views';
import { serverHas } from '@/api/features';

/** Whether holding a page gives a permission. On other servers only a button under it does. */
export const pagesCarryPerms = () => serverHas('role-details');

/** The permission without which a page on this view lists nothing. */
export const permNeededBy = (component: string) =>
  pagesCarryPerms() ? builtInView(component)?.perm : undefined;
