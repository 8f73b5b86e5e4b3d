import type { Configuration } from 'openid-client';
import type { Freshness } from '#contract/single-sign-on';
import { second } from '../../clock';
import { derived } from '../../identity/provider-visits';
import { providerAway, providerWrong, refused, visitIsOver } from './refusals';
import type { SingleSignOnSettings } from './settings';

export type Claims = Record<string, unknown> & { sub: string };

/** The two steps of the code flow. `secret` is the visit's. Each throws a refusal that says what went wrong. */
export interface Provider {
  authorizationUrl: (secret: string, freshness: Freshness) => Promise<string>;
  /** Spends the code in `answer`. */
  claimsIn: (secret: string, answer: string) => Promise<Claims>;
}

export type Warn = (message: string) => void;

/** Thrown in place of whatever kept a request from being answered. */
class NoAnswer extends Error {}

/** An error and its causes, outermost first. */
const chainOf = (error: unknown): (Error & { code?: unknown; error?: unknown })[] =>
  error instanceof Error ? [error, ...chainOf(error.cause)] : [];

async function fetchOrFail(url: string, options: object) {
  const response = await fetch(url, options).catch((cause: unknown) => {
    throw new NoAnswer('no answer', { cause });
  });
  if (response.status >= 500 || response.status === 429) throw new NoAnswer(`status ${response.status}`);
  return response;
}

function refusalFor(error: unknown, label: string) {
  const chain = chainOf(error);
  const isSlow = chain.some(({ name }) => name === 'TimeoutError');
  if (isSlow || chain.some((link) => link instanceof NoAnswer)) return providerAway(label, isSlow);

  // The first can come from the browser, and so is shown only if it looks like one of the protocol's words.
  const words = [chain[0]?.error, chain[0]?.code];
  const cause = words.find((word): word is string => typeof word === 'string' && /^\w{1,50}$/.test(word));
  if (cause === 'invalid_grant') return visitIsOver();
  if (cause !== 'access_denied') return providerWrong(label, cause ?? 'invalid_response');
  return refused(`The sign-in was cancelled, or ${label} turned it down`, `登录已取消，或被 ${label} 拒绝`);
}

/** It asks the provider nothing until someone signs in, so one that is down does not stop the start. */
export async function openIdProvider(
  settings: SingleSignOnSettings,
  warn: Warn,
  timeoutMs = 5 * second,
): Promise<Provider> {
  const oidc = await import('openid-client');
  const { clientId, clientSecret, redirectUri, label } = settings;
  const issuer = new URL(settings.issuer);

  // Basic is the protocol's default, but providers disagree on how a secret is escaped in it.
  const authenticate: ReturnType<typeof oidc.None> = (server, ...rest) => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    const withSecret = takesPost ? oidc.ClientSecretPost : oidc.ClientSecretBasic;
    (clientSecret ? withSecret(clientSecret) : oidc.None())(server, ...rest);
  };

  let known: Configuration | undefined;
  let discovering: Promise<Configuration> | undefined;
  /** Those who ask at the same time share one request. */
  const discover = () =>
    (discovering ??= oidc
      .discovery(issuer, clientId, undefined, authenticate, {
        timeout: timeoutMs / second,
        [oidc.customFetch]: fetchOrFail,
        execute: [
          oidc.enableNonRepudiationChecks,
          // The settings allow that on loopback alone.
          ...(issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : []),
        ],
      })
      .then((found) => (known = found))
      .finally(() => (discovering = undefined)));

  function fail(error: unknown): never {
    // Messages only: the objects hold the provider's answer, with its tokens, and a parser's message quotes it.
    const reasons = chainOf(error).flatMap((link) => (link instanceof SyntaxError ? [] : link.message));
    warn(`Single sign-on failed: ${reasons.join(': ')}`);
    throw refusalFor(error, label);
  }

  async function authorizationUrl(secret: string, freshness: Freshness) {
    // Each time, so that nobody is sent to a provider that is down, where only the browser could say so.
    const configuration = await discover();
    return oidc.buildAuthorizationUrl(configuration, {
      redirect_uri: redirectUri,
      scope: settings.scopes,
      state: derived(secret, 'state'),
      nonce: derived(secret, 'nonce'),
      code_challenge: await oidc.calculatePKCECodeChallenge(derived(secret, 'verifier')),
      code_challenge_method: 'S256',
      ...(freshness !== 'any' && { prompt: 'login' }),
      // This also obliges the provider to send `auth_time`.
      ...(freshness === 'required' && { max_age: '0' }),
    }).href;
  }

  async function claimsIn(secret: string, answer: string): Promise<Claims> {
    const configuration = known ?? (await discover());
    const returnedTo = new URL(redirectUri);
    returnedTo.search = answer;
    const tokens = await oidc.authorizationCodeGrant(configuration, returnedTo, {
      pkceCodeVerifier: derived(secret, 'verifier'),
      expectedState: derived(secret, 'state'),
      expectedNonce: derived(secret, 'nonce'),
    });
    const signed = tokens.claims();
    if (!signed) throw new Error('no ID token');
    if (!configuration.serverMetadata().userinfo_endpoint) return signed;

    // In the code flow, a provider may keep all but the subject out of the ID token.
    const told = await oidc.fetchUserInfo(configuration, tokens.access_token, signed.sub);
    // An address counts as verified only on the word of the source that gave it.
    const { email, email_verified } = signed.email && 'email_verified' in signed ? signed : told;
    return { ...told, ...signed, email, email_verified };
  }

  return {
    authorizationUrl: (...input) => authorizationUrl(...input).catch(fail),
    claimsIn: (...input) => claimsIn(...input).catch(fail),
  };
}
