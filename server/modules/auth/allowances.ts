import { authApi } from '#contract/auth';
import type { Endpoint } from '#contract/endpoint';
import { recoveryApi } from '#contract/recovery';
import { type ApiRequest, parseInput } from '../../http/input';
import type { Allowance } from '../../http/overload/rate-limit';
import type { Route } from '../../http/route';
import { accountKey } from '../../identity/throttle';
import { sessionToEnd, type Signer } from '../../identity/tokens';
import { Refusal } from '../../refusal';

const takingUsernames = [authApi.login, recoveryApi.forgot, recoveryApi.reset];

function sessionNamed(signer: Signer, endpoint: Endpoint, request: ApiRequest) {
  if (endpoint === authApi.refresh)
    return signer.read('refresh', parseInput(authApi.refresh, request).body.refreshToken)?.sessionId;
  if (endpoint !== authApi.logout) return undefined;
  const { signOutToken } = parseInput(authApi.logout, request).body;
  return sessionToEnd(signer, signOutToken, request.headers.authorization);
}

/**
 * What a call without an access token counts against. A whole site shares one address, so a script there that keeps
 * repeating a dead token, an old password or a malformed request must use up nothing that the others need.
 */
export function publicAllowances(
  signer: Signer,
  { endpoint, senderOf }: Route,
  request: ApiRequest,
): Allowance[] {
  const fromAddress = `${endpoint.path} ${request.ip}`;
  try {
    if (senderOf)
      return [{ caller: `${fromAddress} ${senderOf(request)}`, share: 1 / 10 }, { caller: fromAddress }];
    const sessionId = sessionNamed(signer, endpoint, request);
    if (sessionId) return [{ caller: `${endpoint.path} ${sessionId}` }];

    const named = takingUsernames.find((candidate) => candidate === endpoint);
    if (!named) return [{ caller: fromAddress }];
    const account = accountKey(parseInput(named, request).body.username);
    return [{ caller: `${fromAddress} ${account}`, share: 1 / 2 }, { caller: fromAddress }];
  } catch (error) {
    if (error instanceof Refusal) return [{ caller: `${fromAddress} malformed` }];
    throw error;
  }
}
