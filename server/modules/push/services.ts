// A subscription names the address to which the server will post, and any user can send one. So it must be a push service's.

/** Those of Chrome and other browsers on Android, of Chromium, Firefox, Safari and Edge. */
const knownHosts = [
  'fcm.googleapis.com',
  'jmt17.google.com',
  '*.push.services.mozilla.com',
  '*.push.apple.com',
  '*.notify.windows.com',
];

export interface PushSettings {
  /** Further services, each a host with its port unless that is 443. `*.` stands for any name below. */
  pushHosts?: readonly string[] | undefined;
  /** A `mailto:` or `https:` address at which a push service can reach the operator. */
  pushContact?: string | undefined;
}

export function isPushService(endpoint: string, { pushHosts = [] }: PushSettings) {
  const url = URL.parse(endpoint);
  if (url?.protocol !== 'https:' || url.username || url.password) return false;
  return [...knownHosts, ...pushHosts].some((host) =>
    host.startsWith('*.') ? url.host.endsWith(host.slice(1)) : url.host === host,
  );
}
