import Fastify, { type FastifyInstance } from 'fastify';
import { CAPS } from '../services/limit-table.ts';
import type { Services } from '../services/services.ts';
import { requireCaller } from './callers.ts';
import { limitConnections } from './connection-limit.ts';
import { refuseUnreadable, sendError, sendWireErrors } from './errors.ts';
import { guardHosts } from './hosts.ts';
import { readEveryBodyAsJson } from './json-bodies.ts';
import { logOptions, sendRequestIds, type LogSettings } from './logging.ts';
import { guardOrigins } from './origins.ts';
import { warnOfUntrustedProxy } from './proxies.ts';
import { limitRequests } from './request-limits.ts';
import { adminRoutes } from './routes/admin.ts';
import { agentRoutes } from './routes/agents.ts';
import { botConnectorRoutes } from './routes/bot-connector.ts';
import { callRoutes } from './routes/calls.ts';
import { companyRoutes } from './routes/company.ts';
import { contactRoutes } from './routes/contacts.ts';
import { conversationRoutes } from './routes/conversations.ts';
import { deskRoutes } from './routes/desks.ts';
import { directoryRoutes } from './routes/directory.ts';
import { embedRoutes, type EmbedSettings } from './routes/embed.ts';
import { endpointRoutes } from './routes/endpoints.ts';
import { enterpriseRoutes } from './routes/enterprise/enterprise.ts';
import { expressionRoutes } from './routes/expressions.ts';
import { fileRoutes } from './routes/files.ts';
import { guestRoutes } from './routes/guests.ts';
import { identityRoutes } from './routes/identity.ts';
import { inboxRoutes } from './routes/inbox.ts';
import { joinRoutes, linkRoutes } from './routes/join-links.ts';
import { messageRoutes } from './routes/messages.ts';
import { objectViewRoutes } from './routes/object-views.ts';
import { objectRoutes } from './routes/objects.ts';
import { operationRoutes } from './routes/operations.ts';
import { optionRoutes } from './routes/options.ts';
import { pollRoutes } from './routes/polls.ts';
import { presenceRoutes } from './routes/presence.ts';
import { pushRoutes } from './routes/push.ts';
import { selfRoutes } from './routes/self.ts';
import { socketRoutes } from './routes/socket.ts';
import { threadRoutes } from './routes/threads.ts';
import { translationRoutes } from './routes/translation.ts';
import { addSecurityHeaders } from './security-headers.ts';
import { Site, type SiteSettings } from './site.ts';
import { WebSocketAwareRequest } from './upgrades.ts';

/** Longer than a poll is held. It frees whatever a client that stopped reading or writing has tied up. */
const IDLE_CONNECTION_MS = 75_000;

const ROUTES_WITH_A_CALLER = [
  selfRoutes,
  conversationRoutes,
  messageRoutes,
  threadRoutes,
  linkRoutes,
  contactRoutes,
  directoryRoutes,
  presenceRoutes,
  optionRoutes,
  callRoutes,
  agentRoutes,
  deskRoutes,
  objectRoutes,
  endpointRoutes,
  pollRoutes,
  pushRoutes,
];

export interface HttpSettings extends SiteSettings, EmbedSettings {
  adminToken?: string;
  rateLimit: boolean;
}

export function createApp(settings: LogSettings): FastifyInstance {
  const { trustProxy } = settings;
  return Fastify({
    trustProxy: trustProxy.length > 0 && trustProxy,
    ...logOptions(settings),
    http: { IncomingMessage: WebSocketAwareRequest },
    bodyLimit: CAPS.bodyBytes,
    connectionTimeout: IDLE_CONNECTION_MS,
    clientErrorHandler: refuseUnreadable,
    frameworkErrors: sendError,
    // Requests that arrive while the server drains get their answer, with the CORS headers that a bare 503 lacks.
    return503OnClosing: false,
    routerOptions: { caseSensitive: false, ignoreTrailingSlash: true, maxParamLength: 1024 },
  });
}

export async function addRoutes(
  app: FastifyInstance,
  services: Services,
  settings: HttpSettings,
  now: () => number,
): Promise<void> {
  const context = { services, site: new Site(settings), now };
  const scoped = (add: (scope: FastifyInstance) => void | Promise<void>): PromiseLike<unknown> =>
    app.register(async (scope) => add(scope));

  sendRequestIds(app);
  addSecurityHeaders(app);
  sendWireErrors(app);
  readEveryBodyAsJson(app);
  guardOrigins(app, context.site);
  guardHosts(app, context.site);
  // After the origins, since a page can read a refusal only if it has their headers.
  if (settings.rateLimit) {
    warnOfUntrustedProxy(app);
    limitConnections(app, services.limits.most('connections'));
    limitRequests(app, services.limits);
  }

  await operationRoutes(app, context, settings.adminToken);
  guestRoutes(app, context);
  joinRoutes(app, context);
  botConnectorRoutes(app, context);
  socketRoutes(app, context);
  companyRoutes(app, context, settings.adminToken);
  await scoped((scope) => expressionRoutes(scope, context));
  await scoped((scope) => translationRoutes(scope, context));
  await scoped((scope) => fileRoutes(scope, context, settings.demo));
  await scoped((scope) => objectViewRoutes(scope, context));
  await scoped((scope) => inboxRoutes(scope, context));
  await scoped((scope) => identityRoutes(scope, context, settings));
  await scoped((scope) => embedRoutes(scope, context, settings));
  await enterpriseRoutes(app, context);
  const { adminToken } = settings;
  if (adminToken) await scoped((scope) => adminRoutes(scope, context, adminToken));

  await scoped((scope) => {
    requireCaller(scope, services.sessions);
    for (const add of ROUTES_WITH_A_CALLER) add(scope, context);
  });
}
