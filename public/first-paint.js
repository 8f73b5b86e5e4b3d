// Runs before the first paint, so that a chosen theme does not start with a flash of the system's.
if (/^(light|dark)$/.test(localStorage.getItem('theme') ?? ''))
  document.documentElement.className = localStorage.getItem('theme');
