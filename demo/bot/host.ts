import { CloudAdapter, type WebResponse } from '@microsoft/agents-hosting';
import Fastify, { type FastifyReply } from 'fastify';
import { randomBytes } from 'node:crypto';
import { createSprout } from './sprout.ts';

export interface DemoBot {
  endpoint: string;
  stop(): Promise<void>;
}

/**
 * The bot has no app id: it checks no token and asks for none, and its secret path keeps others out.
 * Naming a connection stops the SDK from taking one from the environment. Its `clientId` is only a
 * label, since the SDK does not start without one when NODE_ENV is `production`.
 */
function createAdapter(): CloudAdapter {
  return new CloudAdapter({
    connections: new Map([['anonymous', { clientId: 'anonymous' }]]),
    connectionsMap: [{ serviceUrl: '*', connection: 'anonymous' }],
  });
}

/** The adapter writes its response in Express's manner. */
function webResponse(reply: FastifyReply): WebResponse {
  return {
    get headersSent() {
      return reply.raw.headersSent;
    },
    get writableEnded() {
      return reply.sent;
    },
    status(code) {
      reply.code(code);
      return this;
    },
    setHeader(name, value) {
      reply.header(name, value);
      return this;
    },
    send(body) {
      reply.send(body);
      return this;
    },
    end() {
      return reply.sent ? this : this.send();
    },
  };
}

/** Serves Sprout on a free loopback port. */
export async function startDemoBot(): Promise<DemoBot> {
  const adapter = createAdapter();
  const sprout = createSprout();
  const path = `/${randomBytes(24).toString('base64url')}/messages`;
  const app = Fastify({ forceCloseConnections: true });

  app.post<{ Body: Record<string, unknown> }>(path, async ({ body, headers }, reply) => {
    await adapter.process({ body, headers }, webResponse(reply), (context) => sprout.run(context));
    return reply;
  });

  const origin = await app.listen({ host: '127.0.0.1', port: 0 });
  return { endpoint: origin + path, stop: () => app.close() };
}
