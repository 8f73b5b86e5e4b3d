export interface UploadInit {
  method: string;
  headers: Headers;
  body: XMLHttpRequestBodyInit | null;
  signal: AbortSignal;
  /** Called as bytes are handed to the network. */
  onSent: (bytes: number, total: number) => void;
  /** Called as the answer arrives. */
  onReceived: () => void;
}

function responseOf(request: XMLHttpRequest) {
  const lines = request.getAllResponseHeaders().matchAll(/^([^:\n]+): (.*)$/gm);
  const headers = Array.from(lines, ([, name = '', value = '']): [string, string] => [name, value]);
  return new Response(request.responseText || null, { status: request.status, headers });
}

/** Like `fetch`, which cannot tell how far an upload has got, and so cannot tell a slow one from a stalled one. */
export const upload = (url: string, { method, headers, body, signal, onSent, onReceived }: UploadInit) =>
  new Promise<XMLHttpRequest>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, url);
    for (const [name, value] of headers) request.setRequestHeader(name, value);
    request.upload.addEventListener('progress', ({ loaded, total }) => onSent(loaded, total));
    request.addEventListener('progress', onReceived);
    request.addEventListener('load', () => resolve(request));
    request.addEventListener('error', () => reject(new TypeError('The upload failed')));
    signal.addEventListener('abort', () => {
      request.abort();
      reject(signal.reason);
    });
    request.send(body);
  }).then(responseOf);
