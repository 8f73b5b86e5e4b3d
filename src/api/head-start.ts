interface Begun {
  url: string;
  authorization: string;
  response: Promise<Response | undefined>;
}

/** The calls that public/first-paint.js began before this script had arrived. */
const begun = (globalThis as { headStart?: Begun[] }).headStart ?? [];

/** `fetch`, except that the first call like one already begun gets that one's answer, if it is a good one. */
export const fetchWithHeadStart: typeof fetch = async (url, init) => {
  const authorization = new Headers(init?.headers).get('authorization');
  const at = begun.findIndex((call) => call.url === url && call.authorization === authorization);
  const early = at < 0 ? undefined : await begun.splice(at, 1)[0]?.response;
  return early?.ok ? early : fetch(url, init);
};
