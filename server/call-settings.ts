import { z } from 'zod';
import { parsePhoneId } from '../src/rules/target.ts';
import { commaList, onOff } from './setting-fields.ts';

const secret = z.string().trim().min(1).optional();
const whole = (usual: number): z.ZodDefault<z.ZodCoercedNumber> =>
  z.coerce.number().int().min(1).default(usual);

const iceUrl = z
  .string()
  .regex(
    /^(?:stun|turn)s?:[\w.:[\]-]+(?:\?transport=(?:udp|tcp))?$/i,
    'Expected addresses such as turn:turn.example.com:3478',
  );

/** `+44…*` is a prefix. The digits of a number may be spaced as people write them, so only commas separate. */
const dialPatterns = z.preprocess(
  (value) => (typeof value === 'string' ? value.split(/[,;\n]/).filter((part) => part.trim()) : value),
  z.array(
    z
      .string()
      .transform((text) => {
        const isPrefix = text.trim().endsWith('*');
        // A prefix is padded to the length of a number to be read as one.
        const id = parsePhoneId(isPrefix ? text.replace(/\*\s*$/, '00') : text);
        return id && (isPrefix ? `${id.slice(2, -2)}*` : id.slice(2));
      })
      .pipe(z.string('Expected numbers such as +442079460000, or prefixes such as +4420*')),
  ),
);

export const callSettings = {
  ringSeconds: whole(30).describe('How long a call rings (30)'),
  turnUrls: commaList(iceUrl).default([]).describe('STUN and TURN addresses for calls, comma-separated'),
  turnSecret: secret.describe('coturn’s static-auth-secret'),
  relayOnly: onOff
    .default(false)
    .describe('Sends all media through TURN, which hides callers’ addresses (off)'),
  janusUrl: z
    .url({ protocol: /^wss?$/, error: 'Expected an address such as ws://127.0.0.1:8188' })
    .optional()
    .describe('Janus’s WebSocket, for larger groups and for telephones'),
  janusSecret: secret.describe('Janus’s api_secret'),
  sipTrunk: z
    .string()
    .trim()
    .regex(
      /^(?:sips?:)?[\w.:[\]-]+(?:;transport=\w+)?$/i,
      'Expected an address such as sip:trunk.example.com:5060',
    )
    .transform((address) => (/^sips?:/i.test(address) ? address : `sip:${address}`))
    .optional()
    .describe('Where calls to phone numbers go'),
  sipUser: secret.describe('The trunk’s user name'),
  sipPassword: secret.describe('The trunk’s password'),
  dialAllow: dialPatterns
    .default([])
    .describe('The numbers that may be dialled, comma-separated; +4420* is a prefix'),
  dialMinutes: whole(15).describe('The longest call to a phone number or a bot (15)'),
  dialCallerRate: whole(5).describe('Such calls by one caller in an hour (5)'),
  dialCallerMinutes: whole(60).describe('Their minutes for one caller in a day (60)'),
  dialServerRate: whole(60).describe('Such calls by everyone in an hour (60)'),
  dialServerMinutes: whole(600).describe('Their minutes for everyone in a day (600)'),
};

export type CallSettings = z.infer<z.ZodObject<typeof callSettings>>;

export function checkCallSettings({
  turnUrls,
  turnSecret,
  relayOnly,
  janusUrl,
  sipTrunk,
  dialAllow,
}: CallSettings): void {
  const hasRelay = turnUrls.some((url) => /^turn/i.test(url));
  if (hasRelay && !turnSecret) throw new Error('--turn-urls: a TURN address needs --turn-secret');
  if (relayOnly && !hasRelay) throw new Error('--relay-only: needs a TURN address in --turn-urls');
  if (sipTrunk && !janusUrl) throw new Error('--sip-trunk: needs --janus-url');
  if (dialAllow.length > 0 && !sipTrunk) throw new Error('--dial-allow: needs --sip-trunk');
}
