// Runs before the first paint, and while the console's own script is still on its way.
// It must parse in every browser that runs modules, so it keeps to ES2017. index.html sees to those that do not.

// The newest features of the browsers in scripts/lint/oldest-browsers.js that the console relies on.
if (!([].toSorted && CSS.supports('color', 'oklch(0 0 0)') && CSS.supports('selector(:has(a))'))) {
  document.documentElement.dataset.tooOld = '';
  document.head.appendChild(document.createElement('script')).src = 'old-browser.js';
} else {
  // A chosen theme must not start with a flash of the system's.
  const theme = localStorage.getItem('theme');
  const isDark =
    theme === 'dark' || (theme !== 'light' && matchMedia('(prefers-color-scheme: dark)').matches);
  document.documentElement.className = isDark ? 'dark' : 'light';
  document.documentElement.dataset.size = localStorage.getItem('size') || 'default';
  const language = localStorage.getItem('language');
  const isChinese = language ? !/^en\b/i.test(language) : /^(zh|cmn|yue)\b/i.test(navigator.language);
  document.documentElement.lang = isChinese ? 'zh-CN' : 'en';

  // The server writes the organisation's brand into the page. In the worker's copy of the page it may be outdated.
  const isStored = navigator.serviceWorker && navigator.serviceWorker.controller;
  const { brand } = document.documentElement.dataset;
  try {
    if (brand && !(isStored && localStorage.getItem('brand'))) localStorage.setItem('brand', brand);
    // The first title counts, and the page's own comes after this script.
    const { name, nameEn } = /** @type {{ name: string, nameEn: string }} */ (
      JSON.parse(localStorage.getItem('brand') || '{}')
    );
    if (name || nameEn) document.title = (isChinese && name) || nameEn || name;
  } catch (error) {
    // Storage that is full or damaged must not stop the start.
    console.error(error);
  }

  // The build lists the files that each kind of start needs besides the entry.
  const token = localStorage.getItem('access_token');
  const files = (document.currentScript.dataset[token ? 'signedIn' : 'signedOut'] || '').match(/\S+/g) || [];
  const preload = (/** @type {object} */ scriptLink) => {
    for (const href of files) {
      const link = href.endsWith('.css') ? { rel: 'preload', as: 'style' } : scriptLink;
      document.head.append(Object.assign(document.createElement('link'), link, { crossOrigin: '', href }));
    }
  };

  /** Calls `then` when the link to a file of the build has this event. */
  const onLink = (
    /** @type {string} */ type,
    /** @type {RegExp} */ file,
    /** @type {(link: Element) => void} */ then,
  ) =>
    document.addEventListener(
      type,
      ({ target }) => target instanceof HTMLLinkElement && file.test(target.href) && then(target),
      { capture: true },
    );

  if (isStored) {
    document.documentElement.dataset.font = 'inter';
    // As in installed.html, so that Chromium uses the compiled code that it has kept.
    preload({ rel: 'preload', as: 'script' });
  } else {
    // They start once React has arrived, behind the rest of the entry, which can then run while they download.
    onLink('load', /assets\/react-/, () => preload({ rel: 'modulepreload' }));
    // No page can be used without the first style sheet.
    onLink('error', /assets\/index-.*css/, (link) =>
      setTimeout(() => link.replaceWith(link.cloneNode()), 2000),
    );
  }

  if (token && !isStored) {
    // The console's first two calls, which src/api/head-start.ts takes over.
    // Each is read at once: the script may arrive after their time is up, which would cancel an unread answer.
    const readWhole = async (/** @type {Response} */ response) =>
      new Response(await response.arrayBuffer(), response);
    globalThis.headStart = ['/user/me', '/menus/routes'].map((path) => {
      const call = { url: `${location.origin}/prod-api${path}`, authorization: `Bearer ${token}` };
      const options = { headers: { authorization: call.authorization }, signal: AbortSignal.timeout(15_000) };
      const response = fetch(call.url, options)
        .then(readWhole)
        .catch(() => undefined);
      return Object.assign(call, { response });
    });
  }
}
