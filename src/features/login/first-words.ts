/** The words of the sign-in form that the build also writes into the page: English, then Chinese. */
export const firstWords = {
  title: ['Sign in', '登录'],
  subtitle: ['Use your {{name}} account.', '使用你的{{name}}账号。'],
  username: ['Username', '用户名'],
  password: ['Password', '密码'],
} as const;
