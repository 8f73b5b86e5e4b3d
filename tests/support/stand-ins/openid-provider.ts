import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Provider } from 'oidc-provider';

const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });

const signInForm = `<!doctype html><title>Acme ID</title><h1>Acme ID</h1>
<form method="post"><label>Account <input name="account" autofocus></label><button>Go on</button>
<button name="cancel" value="yes">Cancel</button></form>`;

/**
 * The real `oidc-provider` on loopback. `people` are its accounts' claims, by subject, and it asks for no password.
 * Set `fault.handler` to have something else answer in its place; it returns false to pass a request on.
 */
export async function startProvider(consoleUrl: string, people: Record<string, object>, port = 0) {
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const client = { clientId: 'outpost', clientSecret: 'a secret: 100% +private' };
  const redirectUri = `${consoleUrl}/signed-in.html`;

  const provider = new Provider(issuer, {
    clients: [
      { client_id: client.clientId, client_secret: client.clientSecret, redirect_uris: [redirectUri] },
    ],
    jwks: { keys: [key] },
    cookies: { keys: ['for the tests'], long: { sameSite: 'lax' } },
    claims: { email: ['email', 'email_verified'], profile: ['name', 'preferred_username', 'groups'] },
    // Its own pages load a font from the internet.
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 60, Grant: 600, IdToken: 60, Interaction: 600, Session: 600 },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
    async loadExistingGrant({ oidc }) {
      const grantId = oidc.session.grantIdFor(client.clientId);
      if (grantId) return oidc.provider.Grant.find(grantId);
      const grant = new oidc.provider.Grant({ clientId: client.clientId, accountId: oidc.session.accountId });
      grant.addOIDCScope(oidc.params.scope);
      await grant.save();
      return grant;
    },
  });

  async function interact(request, response) {
    if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(signInForm);
    const form = new URLSearchParams(await text(request));
    const result = form.has('cancel')
      ? { error: 'access_denied' }
      : { login: { accountId: form.get('account') } };
    return provider.interactionFinished(request, response, result);
  }

  const fault: { handler?: (request, response) => unknown } = {};
  const paths: string[] = [];
  const serve = provider.callback();
  server.on('request', (request, response) => {
    paths.push(request.url.replace(/\?.*/, ''));
    if (fault.handler && fault.handler(request, response) !== false) return;
    void (request.url.startsWith('/interaction/') ? interact : serve)(request, response);
  });

  return {
    settings: { issuer, ...client, redirectUri, label: 'Acme ID', scopes: 'openid email profile' },
    fault,
    paths,
    close: () => {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Enough of a browser for that provider. It keeps its cookies from one visit to the next. */
export function providerBrowser() {
  const cookies = new Map<string, string>();

  /** Follows `url`, filling in `form` if asked, and returns the query with which it is sent back. */
  async function follow(url: URL, form: Record<string, string>) {
    const isAsked = url.pathname.startsWith('/interaction/');
    const response = await fetch(url, {
      redirect: 'manual',
      headers: { cookie: [...cookies.values()].join('; ') },
      ...(isAsked && { method: 'POST', body: new URLSearchParams(form) }),
    });
    for (const [cookie] of response.headers.getSetCookie().map((line) => line.split(';')))
      cookies.set(cookie.replace(/=.*/, ''), cookie);
    const location = response.headers.get('location');
    if (!location) throw new Error(await response.text());
    const next = new URL(location, url);
    return next.origin === url.origin ? follow(next, form) : next.search;
  }
  return (url: string, form: Record<string, string>) => follow(new URL(url), form);
}
