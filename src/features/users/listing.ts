import { subtree } from '#contract/tree';
import type { User, UserQuery } from '#contract/users';
import type { Listing } from '@/offline/select';

/** The instant at which a day begins in the viewer's zone, or `later` days after that. */
function startOf(day: string, later = 0) {
  const start = new Date(`${day}T12:00`);
  start.setDate(start.getDate() + later);
  return start.setHours(0, 0, 0, 0);
}

export const userListing = (
  departments: readonly { id: string; parentId: string }[],
): Listing<User, UserQuery> => ({
  defaultOrder: { field: 'updateTime', direction: 'DESC' },
  searched: ({ username, nickname, mobile }) => [username, nickname, mobile],
  filter({ status, deptId, roleIds = [], createTime: [from, to] = [] }) {
    const within = deptId === undefined ? undefined : subtree(departments, deptId);
    const [earliest, tooLate] = [from ? startOf(from) : -Infinity, to ? startOf(to, 1) : Infinity];
    const isInRange = (at: number) => at >= earliest && at < tooLate;
    return (user) =>
      (status === undefined || user.status === status) &&
      (!within || within.has(user.deptId ?? '')) &&
      (roleIds.length === 0 || user.roleIds.some((id) => roleIds.includes(id))) &&
      (!(from || to) || isInRange(Date.parse(user.createTime)));
  },
});
