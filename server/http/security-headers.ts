import { createHash } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import helmet from 'helmet';
import { basePath } from '#contract/endpoint';

const self = "'self'";

// Emotion adds its rules through the CSSOM, to style elements that stay empty.
const emptyStyleElement = `'sha256-${createHash('sha256').digest('base64')}'`;

/** The whole set is larger than many an answer of the API, and only a page has a use for it. */
const forData = {
  'content-security-policy': "default-src 'none';frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
};

export function addSecurityHeaders(app: FastifyInstance, foreignImages: boolean) {
  const forPages = helmet({
    contentSecurityPolicy: {
      // The defaults include upgrade-insecure-requests, which breaks plain HTTP on a local network.
      useDefaults: false,
      directives: {
        defaultSrc: [self],
        scriptSrc: [self],
        styleSrc: [self, emptyStyleElement],
        imgSrc: [self, 'data:', 'blob:', ...(foreignImages ? ['http:', 'https:'] : [])],
        // The live connection's heartbeat runs in a worker made from a blob.
        workerSrc: [self, 'blob:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: [self],
        frameAncestors: ["'none'"],
      },
    },
    // Whether a whole domain is HTTPS-only is for whoever ends TLS to say.
    strictTransportSecurity: false,
    xFrameOptions: { action: 'deny' },
  });
  app.addHook('onRequest', ({ url, raw }, reply, done) => {
    if (!url.startsWith(`${basePath}/`)) return forPages(raw, reply.raw, () => done());
    reply.headers(forData);
    done();
  });
}
