import { z } from 'zod';
import { parseGuid } from '../rules/ids.ts';

const CONNECTION_IN_URL = /\/v4\/f\/([\da-f-]{36})\/?$/;

/** The path of an allocation's `url` and `surl`. */
export function connectionPath(connectionId: string): string {
  return `/v4/f/${connectionId}/`;
}

/** Registrations that change what is pushed. Any other `appId` gets envelopes. */
export const AppId = { Widget: 'swc', Flat: 'AcsWeb' } as const;

const guid = z.string().max(64).transform(parseGuid).pipe(z.string('Expected a GUID'));

const transport = z.object({
  path: z
    .string()
    .max(2048)
    .transform((url) => CONNECTION_IN_URL.exec(url)?.[1])
    .pipe(z.string('Expected the surl of an allocation')),
});

export const registrationBody = z
  .object({
    clientDescription: z.object({ appId: z.string().max(128) }),
    registrationId: guid,
    transports: z.object({ TROUTER: z.tuple([transport], z.unknown()) }),
    cursor: z.int().nonnegative().optional(),
  })
  .transform(({ clientDescription, registrationId, transports, cursor }) => ({
    endpointId: registrationId,
    appId: clientDescription.appId,
    connectionId: transports.TROUTER[0].path,
    cursor,
  }));

export const registrationParams = z.object({ id: guid });
export const handshakeQuery = z.object({ sig: z.string().max(2048) });
export const socketParams = z.object({ sid: z.string() });

const json = z.string().transform((text): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
});

/** What a client may send, after `decodeFrame`. */
export const clientFrame = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['disconnect', 'connect', 'heartbeat', 'answer']) }),
  z.object({
    kind: z.literal('message'),
    data: json.pipe(z.object({ id: z.int(), status: z.int().min(100).max(999) })),
  }),
  z.object({
    kind: z.literal('event'),
    id: z.int().optional(),
    wantsAnswer: z.boolean(),
    name: z.string().max(128),
    args: z.array(z.unknown()),
  }),
]);

export const activityArgs = z.tuple([z.object({ state: z.string().max(32) })], z.unknown());

export type Registration = z.infer<typeof registrationBody>;
export type ClientFrame = z.infer<typeof clientFrame>;
