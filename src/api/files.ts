/** Some servers refuse inside a 200, and a captive portal answers anything with its page. */
export const holdsFile = ({ ok, headers }: Response) =>
  ok && !/json|html/.test(headers.get('content-type') ?? '');

/** Servers of this API percent-encode the name. Those that send none send workbooks. */
export function fileNameOf({ headers }: Response) {
  const name = /filename(?:\*=UTF-8''|="?)([^";]+)/i.exec(headers.get('content-disposition') ?? '')?.[1];
  return decodeURIComponent(name ?? 'download.xlsx');
}
