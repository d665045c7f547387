import type { Cancel } from './clock.ts';

export type Source = 'microphone' | 'camera' | 'screen';
export type DeviceKind = 'microphone' | 'camera' | 'speaker';

export interface Device {
  kind: DeviceKind;
  id: string;
  /** Empty until the user has allowed a device of its kind. */
  label: string;
}

export interface Playback {
  setSpeaker(deviceId: string | undefined): void;
  stop(): void;
}

/** What calls need of the browser. */
export interface Media {
  /** Why this page cannot call at all, if so. */
  obstacle(): 'insecure-page' | 'unsupported-browser' | undefined;
  canShareScreen(): boolean;
  /** Rejects with the browser's own error. */
  capture(source: Source, options: { deviceId?: string; height: number }): Promise<MediaStreamTrack>;
  devices(): Promise<Device[]>;
  /** Calls `listener` when a device is plugged in or out, or a permission changes. */
  watchDevices(listener: () => void): Cancel;
  createPeer(configuration: RTCConfiguration): RTCPeerConnection;
  /** It belongs to no element, so the sound goes on whatever happens to the view. */
  play(track: MediaStreamTrack): Playback;
  /** Calls `listener` as the page is closed or left. */
  watchLeaving(listener: () => void): Cancel;
}

const DEVICE_KINDS = { audioinput: 'microphone', videoinput: 'camera', audiooutput: 'speaker' } as const;

async function capture(
  source: Source,
  { deviceId, height }: { deviceId?: string; height: number },
): Promise<MediaStreamTrack> {
  const { mediaDevices } = navigator;
  const device = { deviceId: deviceId ? { exact: deviceId } : undefined };
  const stream = await (source === 'screen'
    ? mediaDevices.getDisplayMedia({ video: true })
    : mediaDevices.getUserMedia(
        source === 'camera' ? { video: { ...device, height, aspectRatio: 16 / 9 } } : { audio: device },
      ));
  const [track] = stream.getTracks();
  if (!track) throw new DOMException('The stream is empty', 'NotFoundError');
  if (source === 'screen') track.contentHint = 'detail';
  return track;
}

function play(track: MediaStreamTrack): Playback {
  const audio = new Audio();
  audio.srcObject = new MediaStream([track]);
  const playing = new AbortController();
  const start = (): Promise<void> => audio.play().catch(() => undefined);
  // A browser that holds sound back lets it start at the next click.
  addEventListener('click', () => void start(), { capture: true, signal: playing.signal });
  void start();
  return {
    setSpeaker(deviceId) {
      if ('setSinkId' in audio && audio.sinkId !== (deviceId ?? ''))
        audio.setSinkId(deviceId ?? '').catch(() => undefined);
    },
    stop() {
      playing.abort();
      audio.srcObject = null;
    },
  };
}

export const browserMedia: Media = {
  obstacle() {
    if (!isSecureContext) return 'insecure-page';
    return typeof RTCPeerConnection === 'function' &&
      typeof navigator.mediaDevices?.getUserMedia === 'function'
      ? undefined
      : 'unsupported-browser';
  },
  canShareScreen: () => typeof navigator.mediaDevices?.getDisplayMedia === 'function',
  capture,
  async devices() {
    const all = await navigator.mediaDevices.enumerateDevices();
    return all.flatMap(({ kind, deviceId: id, label }) =>
      id ? { kind: DEVICE_KINDS[kind], id, label } : [],
    );
  },
  watchDevices(listener) {
    const watching = new AbortController();
    const { signal } = watching;
    navigator.mediaDevices.addEventListener('devicechange', listener, { signal });
    for (const name of ['microphone', 'camera'] as const) {
      navigator.permissions.query({ name }).then(
        (status) => status.addEventListener('change', listener, { signal }),
        () => undefined,
      );
    }
    return () => watching.abort();
  },
  createPeer: (configuration) => new RTCPeerConnection(configuration),
  play,
  watchLeaving(listener) {
    addEventListener('pagehide', listener);
    return () => removeEventListener('pagehide', listener);
  },
};
