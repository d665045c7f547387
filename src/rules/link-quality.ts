/** Of a connection at one moment. The packet counts are totals since it began. */
export interface LinkSample {
  received: number;
  lost: number;
  /** The share of our packets that the other end last said it had lost. */
  remoteLoss: number;
  roundTripMs: number;
  /** From 0 to 1. */
  remoteLevel: number;
  ownLevel: number;
}

export const SAMPLE_INTERVAL_MS = 400;
/** Loss is judged over this many samples, so that one burst raises no notice. */
export const SAMPLES_KEPT = 10;
/** A voice counts for this many samples, which bridges the gaps between words. */
const SPEECH_SAMPLES = 2;
const SPEECH_LEVEL = 0.02;
const POOR_LOSS = 0.08;
const POOR_ROUND_TRIP_MS = 700;
const FEWEST_PACKETS = 25;

/** `samples` is oldest first. */
export function isPoor(samples: readonly LinkSample[]): boolean {
  const [first, last] = [samples[0], samples.at(-1)];
  if (!first || !last || samples.length < SAMPLES_KEPT) return false;
  const lost = last.lost - first.lost;
  const expected = last.received - first.received + lost;
  return (
    (expected >= FEWEST_PACKETS && lost / expected > POOR_LOSS) ||
    samples.every(({ remoteLoss, roundTripMs }) => remoteLoss > POOR_LOSS || roundTripMs > POOR_ROUND_TRIP_MS)
  );
}

export function isSpeaking(samples: readonly LinkSample[], side: 'remoteLevel' | 'ownLevel'): boolean {
  return samples.slice(-SPEECH_SAMPLES).some((sample) => sample[side] > SPEECH_LEVEL);
}
