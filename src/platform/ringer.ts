import type { Cancel } from './clock.ts';

const SAMPLE_RATE = 12_000;
/** A note that began or ended at full volume would click. */
const FADE_S = 0.012;

interface Tune {
  lengthS: number;
  volume: number;
  /** How fast a note dies away, per second. */
  decay: number;
  notes: [startS: number, lengthS: number, hertz: number][];
}

const phrase = (startS: number): Tune['notes'] =>
  [659, 831, 988, 1319].map((hertz, index) => [startS + index * 0.13, 0.6, hertz]);

const TUNES = {
  ring: { lengthS: 3, volume: 0.14, decay: 7, notes: [...phrase(0), ...phrase(0.8)] },
  ringback: { lengthS: 4, volume: 0.05, decay: 0, notes: [[0.3, 1, 425]] },
} satisfies Record<string, Tune>;

function synthesize({ lengthS, volume, decay, notes }: Tune): AudioBuffer {
  const buffer = new AudioBuffer({ length: lengthS * SAMPLE_RATE, sampleRate: SAMPLE_RATE });
  const samples = buffer.getChannelData(0);
  for (const [startS, noteS, hertz] of notes) {
    const first = Math.round(startS * SAMPLE_RATE);
    for (let index = 0; index < noteS * SAMPLE_RATE; index++) {
      const time = index / SAMPLE_RATE;
      const level = volume * Math.min(1, time / FADE_S, (noteS - time) / FADE_S) * Math.exp(-decay * time);
      samples[first + index] = (samples[first + index] ?? 0) + level * Math.sin(2 * Math.PI * hertz * time);
    }
  }
  return buffer;
}

/** The sound is made on the spot, and loops without a timer, which a tab in the background would hold back. */
export function loopTune(name: keyof typeof TUNES): Cancel {
  const audio = new AudioContext();
  const tune = TUNES[name];
  const source = new AudioBufferSourceNode(audio, { buffer: synthesize(tune), loop: true });
  source.connect(audio.destination);
  // By the wall clock, so that several tabs ring as one.
  source.start(0, name === 'ring' ? (Date.now() / 1000) % tune.lengthS : 0);
  const playing = new AbortController();
  // A browser keeps a page silent until the visitor has used it.
  for (const type of ['click', 'keydown'])
    addEventListener(type, () => void audio.resume().catch(() => undefined), {
      capture: true,
      signal: playing.signal,
    });
  return () => {
    if (playing.signal.aborted) return;
    playing.abort();
    source.stop();
    void audio.close();
  };
}
