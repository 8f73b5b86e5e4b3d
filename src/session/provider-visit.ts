import type { Result } from '#contract/endpoint';
import type { ComingBack } from '#contract/single-sign-on';
import { credentials } from '@/api/client';
import type { earlyCalls } from '@/api/early-calls';

// A visit to the single sign-on provider leaves the page, so it is noted in the tab's session storage.
// public/signed-in.js adds the provider's answer. Neither says who the person is.
// public/first-form.js reads both keys of this file.

export const visitKey = 'provider_visit';

function takeVisit() {
  const visit = JSON.parse(sessionStorage.getItem(visitKey) ?? '{}') as Partial<ComingBack>;
  if (!visit.answer) return undefined;
  sessionStorage.removeItem(visitKey);
  return credentials.current() ? undefined : (visit as ComingBack);
}

/**
 * The visit from which this page has come back. It lasts no longer than the page, or it could sign the next person in.
 * One that began in another tab has no secret.
 */
export const comingBack = { visit: takeVisit() };

export type ProviderOffer = Result<typeof earlyCalls.captcha>['singleSignOn'];

const offerKey = 'single_sign_on';

/** The provider that the server last named, so that the sign-in page starts in its final shape, offline too. */
export const lastOffer = () =>
  (JSON.parse(localStorage.getItem(offerKey) ?? 'null') as ProviderOffer | null) ?? undefined;

export function noteOffer(offer: ProviderOffer) {
  try {
    if (offer) localStorage.setItem(offerKey, JSON.stringify(offer));
    else localStorage.removeItem(offerKey);
  } catch {
    // A full device waits for the server's word each time.
  }
}
