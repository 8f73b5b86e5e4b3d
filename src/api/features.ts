import type { Feature } from '#contract/account';

let offered: readonly string[] = [];

/** Takes the list from `/user/me`. Another vendor's server sends none. */
export function setFeatures(features: readonly string[] = []) {
  offered = features;
}

/** The one place that knows how Outpost's server differs from others that speak the same API. */
export const serverHas = (feature: Feature) => offered.includes(feature);
