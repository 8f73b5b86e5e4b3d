/** The page that a sign-in was on its way to. Another origin, or the sign-in page itself, means the dashboard. */
export function afterSignIn(redirect: string | undefined) {
  return redirect && /^\/(?![/\\]|(redirect\/)*login\b)/.test(redirect) ? redirect : '/';
}
