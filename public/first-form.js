// Shows the sign-in form that the build has written into the page, while the console's script is still on its way.
// src/features/login/use-first-form.ts takes over from it. Like first-paint.js, it keeps to ES2017.
(() => {
  const html = document.documentElement;
  const holder = document.getElementById('first-form');
  // These start on another screen.
  const isElsewhere =
    'tooOld' in html.dataset ||
    ['access_token', 'shared_device', 'single_sign_on'].some((key) => localStorage.getItem(key) !== null) ||
    sessionStorage.getItem('provider_visit');
  if (isElsewhere) return holder.remove();

  const template = /** @type {HTMLTemplateElement} */ (holder.querySelector(`[lang="${html.lang}" i]`));
  holder.replaceChildren(template.content);
  const form = holder.querySelector('form');
  const button = form.querySelector('button');
  const inputs = [...form.querySelectorAll('input')];

  // The form was written with the default brand. first-paint.js has put the organisation's name into the title.
  const { name, nameEn, logo, color } = /** @type {Record<string, string>} */ (
    JSON.parse(html.dataset.brand || '{}')
  );
  if (name || nameEn)
    for (const text of holder.querySelectorAll('p, span'))
      if (text.textContent.includes(form.dataset.brandName))
        text.textContent = text.textContent.replace(form.dataset.brandName, () => document.title);
  if (logo) for (const image of holder.querySelectorAll('img')) image.src = `icon-192.png?v=${logo}`;
  // Dark enough under white text, and close to the shade that the console works out.
  const shade = `oklch(from ${localStorage.getItem('themeColor') || color} min(l, 0.53) c h)`;
  if (CSS.supports('color', shade)) html.style.setProperty('--primary-solid', shade);

  const notLoaded = /** @type {HTMLElement} */ (form.querySelector('[data-not-loaded]'));
  function setBusy(/** @type {boolean} */ isBusy) {
    button.setAttribute('aria-busy', String(isBusy));
    button.querySelector('span').hidden = !isBusy;
  }
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const empty = inputs.find(({ value }) => !value);
    if (empty) empty.focus();
    else setBusy(Boolean(notLoaded.hidden));
  });
  // Whoever types on has more to say before it is sent.
  form.addEventListener('input', () => setBusy(false));
  for (const control of [...inputs, button])
    control.addEventListener('focus', () => (form.dataset.focused = control.name));
  document.querySelector('script[type=module]').addEventListener('error', () => {
    notLoaded.hidden = false;
    setBusy(false);
  });
  inputs[0].focus();
})();
