import type { RegisteredRouter } from '@tanstack/react-router';
import { stringifySearch } from './tab';

declare const checked: unique symbol;

/**
 * A path in the console, with its query. Plain text is not one, so that a wrong link fails to compile. It comes from
 * `addressOf` for a page at a fixed path, and from `useLinkTo` for a view, whose path the menu decides.
 */
export type Address = string & { readonly [checked]: true };

type Routes = RegisteredRouter['routesByPath'];

/** The paths that the router spells out, which are the same for every user and every server. */
export type FixedPath = Exclude<keyof Routes, `${string}$`>;

type Query = Parameters<typeof stringifySearch>[0];

type SearchAt<Path extends FixedPath> = Routes[Path]['types']['fullSearchSchema'];

/** For a place that is known only at run time, such as a page of the menu or an open tab. */
export const addressAt = ({ path, search }: { path: string; search?: Query | null | undefined }) =>
  (path + stringifySearch(search ?? {})) as Address;

/**
 * The address of a page at a fixed path, with a query that its route declares.
 *
 * @example addressOf('/my-notice', { open: notice.id })
 */
export const addressOf = <Path extends FixedPath>(
  path: Path,
  search?: keyof SearchAt<Path> extends never ? never : Partial<SearchAt<Path>>,
) => addressAt({ path, search: search as Query | undefined });

/** The `href` of a link to an address. */
export const hrefOf = (address: Address) => `#${address}`;

/** Leads to an address by way of the route that only redirects, so that the router arrives there anew. */
export const detourTo = (address: Address) => addressAt({ path: `/redirect${address}` });
