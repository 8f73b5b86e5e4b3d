/**
 * The build's target, and what the lint rule `outpost/oldest-browsers` allows. public/first-paint.js turns older
 * ones away, and the READMEs name them. Chrome's limit comes from `oklch()`, Firefox's from `:has()`, and Safari's
 * from `toSorted()` and container queries.
 */
export const oldestBrowsers = { chrome: '111', edge: '111', firefox: '121', safari: '16', ios: '16' };
