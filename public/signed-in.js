// The single sign-on provider sends the browser back to this page, which hands its answer to the console and takes
// it out of the address. src/session/provider-visit.ts has the other end.

{
  const key = 'provider_visit';
  /** @type {unknown} */
  const stored = JSON.parse(sessionStorage.getItem(key) ?? 'null');
  const visit = /** @type {{ isPopup?: true, hash?: string } | null} */ (stored);
  const answer = location.search;

  if (visit?.isPopup) {
    history.replaceState(null, '', location.pathname);
    new BroadcastChannel(key).postMessage(answer);
    document.querySelector('p')?.removeAttribute('hidden');
    close();
  } else {
    sessionStorage.setItem(key, JSON.stringify({ ...visit, answer }));
    const home = new URL('./', location.href);
    home.hash = visit?.hash ?? '';
    location.replace(home);
  }
}
