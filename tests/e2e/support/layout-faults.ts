/** Runs in the page. Lists all that is squeezed, cut, covered or out of view, in a drawer if one is open. */
export async function layoutFaults() {
  await new Promise(requestAnimationFrame);
  const faults: string[] = [];
  const scope = document.querySelector('[role=dialog]') ? '[role=dialog]' : ':is(header, main)';
  const rectOf = (element: Element) => element.getBoundingClientRect();
  // What is for screen readers alone is one pixel wide, or lies inside something that is.
  const isSpokenOnly = (element: Element | null): boolean =>
    element !== null && (element.clientWidth === 1 || isSpokenOnly(element.parentElement));
  const shown = (selector: string) =>
    [...document.querySelectorAll<HTMLElement>(selector)].filter(
      (element) => element.checkVisibility({ visibilityProperty: true }) && !isSpokenOnly(element),
    );
  const nameOf = (element: HTMLElement) =>
    (element.ariaLabel ?? element.innerText).slice(0, 40) || element.tagName;
  const report = (element: HTMLElement, fault: string) => faults.push(`${nameOf(element)} ${fault}`);
  function overlap(one: Element, other: Element) {
    const [a, b] = [rectOf(one), rectOf(other)];
    const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    return width > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  }

  const scrolls = (element: Element) => getComputedStyle(element).overflowY === 'auto';
  const drawerBodies = shown('[role=dialog] > *, [role=dialog] > form > *').filter(scrolls);
  for (const box of [...shown('html, header, main > *, [role=dialog]'), ...drawerBodies])
    if (box.scrollWidth > box.clientWidth) report(box, 'scrolls sideways');

  const ruler = document.createElement('canvas').getContext('2d');
  for (const input of shown(`${scope} [type=search]`)) {
    const { fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(input);
    ruler.font = `${fontSize} ${fontFamily}`;
    const room = input.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    if (room < ruler.measureText('0'.repeat(12)).width) report(input, 'shows fewer than 12 characters');
    const placeholder = input.getAttribute('placeholder') ?? '';
    if (innerWidth >= 640 && room < ruler.measureText(placeholder).width)
      report(input, 'cuts its placeholder');
  }

  // The other cells of a table may scroll.
  const rowActions = shown(`${scope} td:last-child button`);
  const controls = shown(`${scope} :is(a, button, input):not(table *)`);
  for (const control of [...controls, ...rowActions]) {
    const { left, right } = rectOf(control);
    const frame = rectOf(control.closest('table')?.parentElement ?? document.documentElement);
    if (left < frame.left - 1 || right > frame.right + 1) report(control, 'is out of view');
  }

  // The selection bar floats over rows, and a field may hold a button of its own.
  const [bar] = shown('main [role=group][aria-label=Selection]');
  const laidOut = controls.filter(
    (one) => !bar?.contains(one) && getComputedStyle(one).position !== 'absolute',
  );
  // What scrolls passes under what does not.
  const areaOf = (control: Element) =>
    drawerBodies.find((body) => body.contains(control)) ??
    control.closest('section[aria-label=Preview], main');
  for (const [at, one] of laidOut.entries())
    for (const other of laidOut.slice(at + 1))
      if (areaOf(one) === areaOf(other) && overlap(one, other)) report(one, `lies under ${nameOf(other)}`);

  const [pager] = shown('main nav');
  if (bar && pager) {
    pager.scrollIntoView({ block: 'end' });
    if (overlap(bar, pager)) report(bar, 'covers the pager');
  }

  for (const text of shown(`${scope} :is(h1, h2, h3, button, a, a span)`))
    if (text.scrollWidth > text.clientWidth + 1 && text.clientWidth > 0) report(text, 'is cut');
  const titles = shown('main h1, header [aria-current=page]');
  if (!titles.some((title) => title.scrollWidth <= title.clientWidth)) faults.push('the title is cut');
  return faults;
}
