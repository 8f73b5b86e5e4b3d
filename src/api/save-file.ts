/** Long enough for the browser to have started saving. */
const keptMs = 60_000;

export function saveFile(file: File) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), keptMs);
}
