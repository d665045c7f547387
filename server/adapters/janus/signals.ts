import { isIP } from 'node:net';
import { z } from 'zod';
import type { AddressedSignal, CallSignal } from '../../../src/rules/call.ts';
import type { JanusMessage } from './session.ts';

/** Chromium's offer of three sections is about 10,000. */
const MAX_SDP_LENGTH = 64_000;
const SDP_LINE = /^[a-z]=[ -~]*$/;
const CANDIDATE = /^candidate:[\w+/]+ \d+ [a-z]+ \d+ (\S+) \d+ typ [ -~]{1,300}$/i;

/** A name in place of an address would have Janus look it up. */
const isUsableCandidate = (text: string): boolean => isIP(CANDIDATE.exec(text)?.[1] ?? '') !== 0;

const addressedSignal = z.object({
  peer: z.string(),
  signal: z.union([
    z.object({ type: z.enum(['offer', 'answer']), sdp: z.string() }),
    z.object({ type: z.literal('restart') }),
    z.object({
      type: z.literal('candidate'),
      // Every section shares the first one's transport, so the browser's word for the section is not needed.
      candidate: z
        .object({ candidate: z.string().max(512).refine(isUsableCandidate) })
        .transform(({ candidate }) => ({ candidate, sdpMLineIndex: 0 })),
    }),
  ]),
});

/** Undefined for whatever is not a signal that Janus could use. */
export function readSignal(input: unknown): AddressedSignal | undefined {
  return addressedSignal.safeParse(input).data;
}

export const sectionsOf = (sdp: string): string[] => sdp.match(/(?<=^m=)\S*/gm) ?? [];

/**
 * A browser's description as Janus may see it, or undefined unless it is plain text with exactly these sections.
 * Candidates in it are dropped: those that are trickled are checked and counted.
 */
export function readSdp(sdp: string, kinds: readonly string[]): string | undefined {
  if (sdp.length > MAX_SDP_LENGTH) return undefined;
  const lines = sdp.trimEnd().split(/\r?\n/);
  const isSound = lines[0] === 'v=0' && lines.every((line) => SDP_LINE.test(line));
  if (!isSound || sectionsOf(sdp).join() !== kinds.join()) return undefined;
  return `${lines.filter((line) => !/^a=(?:candidate|end-of-candidates)/i.test(line)).join('\r\n')}\r\n`;
}

/** What the browser needs of an event. Janus names its descriptions after the room, so the name is blanked. */
export function signalIn({ jsep, candidate }: JanusMessage): CallSignal | undefined {
  if (jsep) return { type: jsep.type, sdp: jsep.sdp.replace(/^s=.*/m, 's=-') };
  if (!candidate?.candidate) return undefined;
  const { sdpMid, sdpMLineIndex } = candidate;
  return { type: 'candidate', candidate: { candidate: candidate.candidate, sdpMid, sdpMLineIndex } };
}
