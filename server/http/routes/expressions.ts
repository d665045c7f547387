import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { join } from 'node:path';
import parseRange from 'range-parser';
import { z } from 'zod';
import { ExpressionPath } from '../../../src/protocol/expression-paths.ts';
import { PROVIDER_RATINGS } from '../../../src/protocol/tenant-schemas.ts';
import { IMAGES_ROOT, MAX_IMAGE_QUERY_LENGTH } from '../../../src/rules/found-image.ts';
import { ITEMS_ROOT } from '../../../src/rules/moji.ts';
import { BUILT_FOLDER, type View } from '../../services/expressions/catalogue.ts';
import { MAX_OFFSET, type ImageSearch } from '../../services/expressions/image-search.ts';
import { Refusal } from '../../services/refusal.ts';
import { COMPRESSED } from '../compressed-replies.ts';
import { callerOf, requireCaller } from '../callers.ts';
import { fileNameOf } from '../file-name.ts';
import { localeOf } from '../locale.ts';
import type { RouteContext } from '../route-context.ts';

const FOR_ANY_PAGE = { config: { audience: 'any-origin' } } as const;
const FOR_GOOD = 'public, max-age=31536000, immutable';
const FOR_A_WEEK = 'public, max-age=604800';
const MEDIA_HEADERS = { 'x-content-type-options': 'nosniff', 'cross-origin-resource-policy': 'cross-origin' };

const locale = z
  .string()
  .trim()
  .max(35)
  .transform((tag) => tag.replaceAll('_', '-'))
  .optional();
const configQuery = z.object({ locale });
const searchQuery = z.object({
  q: z.string().trim().max(MAX_IMAGE_QUERY_LENGTH).default(''),
  offset: z.coerce.number().int().min(0).max(MAX_OFFSET).default(0),
  locale,
});

const viewParams = z.object({ id: z.string(), view: z.string().default('thumbnail') });
const viewQuery = z.object({ etag: z.string().optional() });
const imageParams = z.object({ ticket: z.string() });
const imageQuery = z.object({ still: z.string().optional() });

/** An address that names the file's version never changes. Safari plays a clip only from a server that gives ranges. */
function sendView(request: FastifyRequest, reply: FastifyReply, view: View): FastifyReply {
  const { headers } = request;
  const { bytes, type, etag } = view;
  const ranges = headers.range ? parseRange(bytes.length, headers.range) : undefined;
  if (ranges === -1) {
    reply.header('content-range', `bytes */${bytes.length}`);
    throw new Refusal(416, 'The range is outside the file.');
  }
  reply.type(type).headers({
    ...MEDIA_HEADERS,
    'accept-ranges': 'bytes',
    'cache-control': viewQuery.parse(request.query).etag === etag ? FOR_GOOD : 'no-cache',
    etag: `"${etag}"`,
  });
  if (headers['if-none-match'] === `"${etag}"`) return reply.code(304).send();
  const [range] = Array.isArray(ranges) && ranges.length === 1 ? ranges : [];
  if (!range) return reply.send(bytes);
  reply.code(206).header('content-range', `bytes ${range.start}-${range.end}/${bytes.length}`);
  return reply.send(bytes.subarray(range.start, range.end + 1));
}

export function expressionRoutes(app: FastifyInstance, { services }: RouteContext): void {
  const { catalogue, countries, imageSearch, sessions } = services;
  const provider = (): ImageSearch => {
    if (!imageSearch) throw new Refusal(404, 'This server has no image search.');
    return imageSearch;
  };

  app.get(ExpressionPath.Config, COMPRESSED, async (request, reply) => {
    const browser = localeOf(request);
    const wanted = configQuery.parse(request.query).locale ?? browser ?? 'en';
    const config = await catalogue.config(wanted, countries.of(request.headers, browser));
    reply.header('cache-control', 'no-store');
    return { ...config, hasImageSearch: imageSearch !== undefined };
  });

  const views: Record<string, (id: string, view: string) => Promise<View>> = {
    [`${ExpressionPath.Emoticons}/:id/views/:view`]: (id, view) => catalogue.emoticonView(id, view),
    [`${ITEMS_ROOT}/:id/views/:view`]: (id, view) => catalogue.mojiView(id, view),
    [`${ExpressionPath.Packs}/:id/views/thumbnail`]: (id) => catalogue.packThumbnail(id),
    [`${ExpressionPath.Tabs}/:id/views/thumbnail`]: (id) => catalogue.tabThumbnail(id),
  };
  for (const [path, find] of Object.entries(views)) {
    app.get(path, FOR_ANY_PAGE, async (request, reply) => {
      const { id, view } = viewParams.parse(request.params);
      return sendView(request, reply, await find(id, view));
    });
  }

  app.get(`${IMAGES_ROOT}/:size/:ticket`, FOR_ANY_PAGE, async (request, reply) => {
    const { ticket } = imageParams.parse(request.params);
    const isStill = imageQuery.parse(request.query).still !== undefined;
    const { bytes, type } = await provider().image(request.ip, ticket, isStill);
    return reply
      .type(type)
      .headers({ ...MEDIA_HEADERS, 'cache-control': FOR_A_WEEK })
      .send(bytes);
  });

  void app.register(async (scope) => {
    await scope.register(fastifyStatic, {
      root: BUILT_FOLDER,
      serve: false,
      preCompressed: true,
      suppressWarning: true,
    });
    scope.get(ExpressionPath.Notice, FOR_ANY_PAGE, (_request, reply) => reply.sendFile('NOTICE.txt'));
    scope.get(`${ExpressionPath.Emoji}/:file`, (request, reply) =>
      reply.sendFile(fileNameOf(request), join(BUILT_FOLDER, 'emoji'), { maxAge: '1d' }),
    );
  });

  void app.register(async (scope) => {
    requireCaller(scope, sessions);
    scope.get(ExpressionPath.ImageSearch, async (request) => {
      const { user } = callerOf(request);
      const policy = await services.tenants.demand(user, 'allowGiphy', 'the image search');
      const rating = user.tenantId === null ? undefined : PROVIDER_RATINGS[policy.giphyRatingType];
      const { q: text, offset, locale: tag = 'en' } = searchQuery.parse(request.query);
      // Giphy names a language by two letters, and Chinese by its region too.
      const language = tag.slice(0, 2).toLowerCase().replace('zh', 'zh-CN');
      return provider().search(user.id, request.ip, { text, offset, language, rating });
    });
  });
}
