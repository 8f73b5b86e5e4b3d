import { TOTP } from 'otpauth';

export const chosenPassword = 'chosen by the operator';

/** Plain calls over a real connection, answered in English. */
export function httpClient(url: string, token?: string) {
  async function call(method: string, path: string, body?: unknown, headers = {}) {
    const isForm = body instanceof FormData;
    const response = await fetch(`${url}/prod-api${path}`, {
      method,
      ...(body !== undefined && { body: isForm ? body : JSON.stringify(body) }),
      headers: {
        'accept-language': 'en',
        ...(body !== undefined && !isForm && { 'content-type': 'application/json' }),
        ...(token && { authorization: `Bearer ${token}` }),
        ...headers,
      },
    });
    const isJson = response.headers.get('content-type')?.includes('json');
    const answer = isJson ? await response.json() : { data: Buffer.from(await response.arrayBuffer()) };
    return { ...answer, status: response.status, headers: response.headers };
  }

  /** The data of a call that has to succeed. */
  async function must(...args: Parameters<typeof call>) {
    const { status, data, msg } = await call(...args);
    if (status !== 200) throw new Error(`${args[0]} ${args[1]} gave ${status}: ${msg}`);
    return data;
  }

  async function signIn(username = 'admin', password = chosenPassword) {
    const tokens = await must('POST', '/auth/login', { username, password });
    return { ...tokens, ...httpClient(url, tokens.accessToken) };
  }

  /** Adds a member of staff, who signs in and chooses a password. */
  async function addColleague(username: string) {
    const staff = (await must('GET', '/roles/options')).at(-1).value;
    const deptId = (await must('GET', '/dept/options'))[0].value;
    const { id } = await must('POST', '/user', { username, nickname: username, deptId, roleIds: [staff] });
    const oldPassword = 'for the first sign-in only';
    await must('PUT', `/user/${id}/password/reset`, { password: oldPassword });
    const colleague = await signIn(username, oldPassword);
    await colleague.must('PUT', '/user/password', { oldPassword, newPassword: chosenPassword });
    return { ...colleague, id };
  }

  async function turnOnTwoFactor() {
    const { secret } = await must('POST', '/user/totp', { password: chosenPassword });
    await must('PUT', '/user/totp', { code: new TOTP({ secret }).generate() });
    return secret;
  }

  return { call, must, signIn, addColleague, turnOnTwoFactor };
}

export function formWith(file: File) {
  const form = new FormData();
  form.set('file', file);
  return form;
}
