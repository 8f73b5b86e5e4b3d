import { createHash } from 'node:crypto';
import helmet from '@fastify/helmet';
import type { FastifyInstance } from 'fastify';

const self = "'self'";

// Emotion adds its rules through the CSSOM, to style elements that stay empty.
const emptyStyleElement = `'sha256-${createHash('sha256').digest('base64')}'`;

export async function addSecurityHeaders(app: FastifyInstance, foreignImages: boolean) {
  await app.register(helmet, {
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
}
