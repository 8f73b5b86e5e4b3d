import { http, HttpResponse } from 'msw';
import { api, liveLink } from './network';

// Another vendor's server. It shares no code with ours, and has none of our additions: its success code is
// the number 200, its ids are bare 64-bit numbers, its dates have no zone, and absent values are null.

const answer = (data: unknown) =>
  new HttpResponse(JSON.stringify({ code: 200, data, msg: '一切ok' }).replaceAll(/"#(\d+)"/g, '$1'), {
    headers: { 'content-type': 'application/json' },
  });

const user = (id: string, username: string, nickname: string) => ({
  id: `#${id}`,
  username,
  nickname,
  mobile: null,
  gender: 1,
  avatar: null,
  email: null,
  status: 1,
  deptName: '研发部门',
  roleNames: '系统管理员',
  createTime: '2025/06/01 09:30',
});

export function otherVendor() {
  const users = [user('9007199254740992', 'even', 'Even Id'), user('9007199254740993', 'odd', 'Odd Id')];
  const byId = (id: unknown) => users.find((row) => row.id === `#${String(id)}`);
  const profile = { ...user('1', 'root', '有来'), createTime: '2025-06-01' };
  let accessToken = 'first';

  const signedIn = (method: 'get' | 'put', path: string, resolve: Parameters<typeof http.get>[1]) =>
    http[method](api(path), (call) =>
      call.request.headers.get('authorization') === `Bearer ${accessToken}`
        ? resolve(call)
        : HttpResponse.json({ code: 'A0230', msg: '访问令牌无效或已过期' }),
    );
  const read = (path: string, data: unknown) => signedIn('get', path, () => answer(data));
  const tokens = () => ({ tokenType: 'Bearer', accessToken, refreshToken: 'refresh', expiresIn: 7200 });

  return {
    tokens,
    expireAccessToken: () => void (accessToken += '+'),
    handlers: [
      http.post(api('/auth/refresh-token'), () => answer(tokens())),
      read('/user/me', { userId: '#1', username: 'root', nickname: '有来', roles: ['ROOT'], perms: null }),
      read('/menus/routes', [
        {
          path: '/system',
          name: '/system',
          component: 'Layout',
          redirect: '/system/user',
          meta: { title: '系统管理', icon: 'system', hidden: false, alwaysShow: false, params: null },
          children: [
            {
              path: 'user',
              name: 'User',
              component: 'system/user/index',
              meta: { title: '用户管理', icon: 'el-icon-User', hidden: false, keepAlive: true, params: null },
            },
          ],
        },
      ]),
      read('/dicts', [{ value: 'gender', label: '性别' }]),
      read('/dicts/gender/items', [{ value: '1', label: '男', tagType: 'primary' }]),
      read('/dept/options', [{ value: '#9007199254740995', label: '研发部门' }]),
      read('/roles/options', [{ value: '#9007199254740997', label: '系统管理员' }]),
      read('/notices/my-page', { list: [], total: 0 }),
      read('/logs/visit-stats', {
        todayUvCount: 5,
        totalUvCount: 90,
        uvGrowthRate: 0.25,
        todayPvCount: 1200,
        totalPvCount: 9000,
        pvGrowthRate: -0.4,
      }),
      signedIn('get', '/logs/visit-trend', ({ request }) => {
        const query = new URL(request.url).searchParams;
        const dates: string[] = [];
        for (
          let at = Date.parse(query.get('startDate') ?? '');
          at <= Date.parse(query.get('endDate') ?? '');
          at += 86_400_000
        )
          dates.push(new Date(at).toISOString().slice(0, 10));
        return answer({ dates, pvList: dates.map(() => 2000), ipList: dates.map(() => 4) });
      }),
      read('/user/profile', profile),
      signedIn('put', '/user/profile', async ({ request }) => {
        const { nickname } = (await request.json()) as { nickname: string };
        profile.nickname = nickname;
        return answer(null);
      }),
      signedIn('get', '/user/page', () => answer({ list: users, total: users.length })),
      signedIn('get', '/user/:id/form', ({ params }) =>
        answer({ ...byId(params.id), deptId: '#9007199254740995', roleIds: ['#9007199254740997'] }),
      ),
      signedIn('put', '/user/:id', async ({ params, request }) => {
        const { nickname } = (await request.json()) as { nickname: string };
        Object.assign(byId(params.id) ?? {}, { nickname });
        return answer(null);
      }),
      http.all(api('/*'), () => HttpResponse.json({ code: 'C0113', msg: '接口不存在' }, { status: 404 })),
      liveLink.addEventListener('connection', ({ client }) => client.close()),
    ],
  };
}
