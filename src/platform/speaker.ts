export interface Speaker {
  /** Browsers keep a page silent until the visitor has used it. */
  canPlay(): boolean;
  chime(): void;
}

const NOTES_HZ = [880, 1175];
const NOTE_GAP_S = 0.09;
const NOTE_LENGTH_S = 0.35;
const VOLUME = 0.08;

/** The sound is made on the spot, so there is no file to fetch. */
export const browserSpeaker: Speaker = {
  canPlay: () => navigator.userActivation.hasBeenActive,
  chime() {
    const audio = new AudioContext();
    NOTES_HZ.forEach((frequency, index) => {
      const start = audio.currentTime + index * NOTE_GAP_S;
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.0001, start + NOTE_LENGTH_S);
      const tone = new OscillatorNode(audio, { frequency });
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + NOTE_LENGTH_S);
      if (index === NOTES_HZ.length - 1) tone.addEventListener('ended', () => void audio.close());
    });
  },
};
