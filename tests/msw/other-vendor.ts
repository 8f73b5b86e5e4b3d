import { api, liveLink } from './network';
import { vendorServer } from './vendor/server';

/** The other vendor's server for a console in jsdom, where it has no live connection. */
export function otherVendor() {
  const vendor = vendorServer(api(''));
  const hangUp = liveLink.addEventListener('connection', ({ client }) => client.close());
  return { ...vendor, handlers: [...vendor.handlers, hangUp] };
}
